// "What would change the answer?": how far the selected leaf can move before the root's move does.

import { evenPlaces, typeset } from "../../components/viewer/index.js";
/** @import { Quantity, TreeNode, TreeViewer } from "../../components/viewer/index.js" */
/** @import { Studio } from "./studio.js" */
import { ApiError, NewestOnly } from "../../lib/api.js";
import { element } from "../../lib/dom.js";
import { suited } from "../../lib/suited_options.js";

/**
 * @typedef {{value: Quantity, value_text: string}} LeafValue
 * @typedef {LeafValue & {included: boolean}} End
 * @typedef {LeafValue & {low: End, high: End, player: number | null}} Range
 */

/** Someone who walks the tree by keyboard should not start a search at every leaf. */
const SETTLING_TIME = 150;

/**
 * A leaf, or a node at which the depth limit stopped the search.
 * @param {TreeNode} node
 * @param {TreeNode[]} nodes
 */
const isScored = (node, nodes) =>
  node.type === "leaf" ||
  (node.estimated && !nodes.some(({ parent, visited }) => visited && parent === node.id));

/**
 * The sentence says all that the line shows, so screen readers are spared the line.
 * @param {Range} range
 * @param {string[] | null} players
 */
function numberLine(range, players) {
  const { low, high, player } = range;
  const [from, now, to] = evenPlaces([low, range, high].map(({ value }) => value));
  const line = element("div", { class: "leaf-range", "aria-hidden": "true" });
  line.style.setProperty("--from", `${from * 100}%`);
  line.style.setProperty("--to", `${to * 100}%`);
  /** @type {(kind: string, text: string, place: number) => void} */
  const mark = (kind, text, place) => {
    const made = element("i", { class: kind }, element("span", {}, text));
    made.style.setProperty("--at", `${place * 100}%`);
    line.append(made);
  };
  const whose = player === null ? "now" : `${players?.[player] ?? `Player ${player + 1}`}:`;
  mark(low.included ? "included" : "excluded", typeset(low.value_text), from);
  mark(high.included ? "included" : "excluded", typeset(high.value_text), to);
  mark("now", `${whose} ${typeset(range.value_text)}`, now);
  return line;
}

/**
 * @param {Studio} studio
 * @param {TreeViewer} viewer
 */
export function attachLeafRange(studio, viewer) {
  const card = viewer.addCard("What would change the answer?");
  const requests = new NewestOnly();
  let timer = 0;

  /**
   * @param {NonNullable<Studio["shown"]>} shown
   * @param {number} node
   */
  async function ask({ request: whole, reply: solved }, node) {
    const { trace: _, ...request } = whole;
    try {
      /** @type {{text: string, ranges: Range[]} | null} */
      const reply = await requests.call("/trees/leaf-range", suited({ ...request, node }));
      if (!reply) return;
      card.show(reply.text, ...reply.ranges.map((range) => numberLine(range, solved.players)));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      card.show(error.message);
    }
  }

  viewer.addEventListener("select", () => {
    clearTimeout(timer);
    requests.cancel();
    const { shown } = studio;
    const nodes = viewer.scene?.search.nodes ?? [];
    const node = nodes[viewer.selected ?? -1];
    if (!shown || !node || !isScored(node, nodes)) return card.hide();
    card.show("Working it out…");
    timer = setTimeout(() => ask(shown, node.id), SETTLING_TIME);
  });
}
