// All that is worked out once for a reply, before any frame is drawn.

/** @import { Extent, Layout } from "./layout.js" */
/** @import { Search } from "./types.js" */
import { CompactFrames } from "./compact.js";
import { Frames } from "./frames.js";
import { layOut } from "./layout.js";
import { BOARD_ROW, CAPTIONED_ROW, extentOf, labelParts, lastBoardExtent } from "./metrics.js";
import { edgeLabel, roleName } from "./notation.js";

/** @typedef {ReturnType<typeof buildScene>} Scene */

/**
 * Who acts in a row. There may be several, since a node's type need not follow from its depth.
 * @param {Search} search
 * @param {number[]} row
 */
function rolesIn(search, row) {
  /** @type {Map<string, string>} */
  const colours = new Map();
  for (const id of row) {
    const node = search.nodes[id];
    if (node.type === "leaf") continue;
    colours.set(roleName(node, search), node.averages ? "chance" : node.type);
  }
  if (!colours.size) colours.set("Leaves", "ink-soft");
  return [...colours].slice(0, 3).map(([name, colour]) => ({ name, colour }));
}

/** @param {Search} search */
function leastRowOf({ nodes, drawBoard }) {
  if (drawBoard) return BOARD_ROW;
  const stacked = nodes.some(
    (node) => node.type !== "leaf" && edgeLabel(node) && labelParts(node).caption,
  );
  return stacked ? CAPTIONED_ROW : undefined;
}

/** @param {Search} search */
export function buildScene(search) {
  const { nodes, unfolded } = search;
  /** @type {Frames} */
  const frames = unfolded ? new CompactFrames(nodes, unfolded) : new Frames(search);
  const parents = nodes.map(({ parent }) => parent);
  /** @type {number[][]} */
  const children = nodes.map(() => []);
  const depths = nodes.map(() => 0);
  const sizes = nodes.map(() => 1);
  /** @type {number[][]} */
  const rows = [];
  for (const { id, parent } of nodes) {
    if (parent !== null) {
      children[parent].push(id);
      depths[id] = depths[parent] + 1;
    }
    rows[depths[id]] ??= [];
    rows[depths[id]].push(id);
  }
  for (const { id, parent } of nodes.toReversed()) if (parent !== null) sizes[parent] += sizes[id];

  const leastRow = leastRowOf(search);
  const shape = {
    parents,
    children,
    deepest: rows.length - 1,
    leastRow,
    rootOver: search.rootOver,
    firstCopy: unfolded?.firstCopy,
  };
  /** @type {Extent[]} */
  const extents = new Array(nodes.length);
  /** @param {number} id */
  function extent(id) {
    const measure = search.drawBoard && !children[id].length ? lastBoardExtent : extentOf;
    const first = unfolded ? unfolded.firstCopy[id] : id;
    extents[first] ??= measure(nodes[id], frames);
    return extents[first];
  }
  /** @type {Layout | undefined} */
  let whole;
  return {
    ...shape,
    search,
    frames,
    depths,
    sizes,
    extent,
    /** Of the whole tree. A large tree opens folded, so this waits until it is needed. */
    get layout() {
      whole ??= layOut(shape, extent);
      return whole;
    },
    layers: rows.map((row) => rolesIn(search, row)),
    principal: new Set(search.principal_variation),
  };
}
