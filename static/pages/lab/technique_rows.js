// One row of the chess lab's table.

/** @import { Pass } from "../../components/game_search/index.js" */
/** @import { Elo, Match } from "./worth.js" */
import { element } from "../../lib/dom.js";
import { grouped } from "../../lib/numbers.js";
import { depthReached, eloText, gamesIn, nodesText, placeOf } from "./worth.js";

/** @param {Elo | null | undefined} elo */
function intervalPicture(elo) {
  const picture = element("div", { class: "interval", "aria-hidden": "true" });
  picture.style.setProperty("--zero", `${placeOf(0)}%`);
  if (!elo) return picture;
  const [low, high] = [placeOf(elo.low ?? -Infinity), placeOf(elo.high ?? Infinity)];
  const [range, dot] = [element("i"), element("b")];
  Object.assign(range.style, { left: `${low}%`, width: `${high - low}%` });
  picture.append(range);
  if (elo.estimate !== null) {
    dot.style.left = `${placeOf(elo.estimate)}%`;
    picture.append(dot);
  }
  return picture;
}

/**
 * @param {HTMLTableRowElement} row
 * @param {{passes?: Pass[], whole?: Pass[], budget: number, match?: Match}} known
 */
export function fillRow(row, { passes, whole, budget, match }) {
  const [, nodes, depth, elo, picture, games] = row.cells;
  const { count, factor } =
    passes && whole ? nodesText(passes, whole, budget) : { count: "…", factor: "" };
  nodes.replaceChildren(count, " ", element("small", {}, factor));
  depth.textContent = passes
    ? `${depthReached(passes)}${passes.at(-1)?.exact ? ", mate" : ""}`
    : "…";
  const { estimate, interval } = match?.elo ? eloText(match.elo) : { estimate: "", interval: "" };
  elo.replaceChildren(estimate, " ", element("small", {}, interval));
  picture.replaceChildren(intervalPicture(match?.elo));
  games.textContent = match ? grouped(gamesIn(match)) : "";
}
