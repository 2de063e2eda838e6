// One row of the chess lab's table.

/** @import { Elo, Match, Reach } from "./worth.js" */
import { element } from "../../lib/dom.js";
import { grouped } from "../../lib/numbers.js";
import { eloText, gamesIn, placeOf } from "./worth.js";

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
 * @param {Reach} reach
 * @param {Match} [match]
 */
export function fillRow(row, reach, match) {
  const [, nodes, depth, elo, picture, games] = row.cells;
  nodes.replaceChildren(reach.count, " ", element("small", {}, reach.factor));
  depth.textContent = reach.depth;
  const { estimate, interval } = match?.elo ? eloText(match.elo) : { estimate: "", interval: "" };
  elo.replaceChildren(estimate, " ", element("small", {}, interval));
  picture.replaceChildren(intervalPicture(match?.elo));
  games.textContent = match ? grouped(gamesIn(match)) : "";
}
