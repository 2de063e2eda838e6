// A tidy layout: subtrees are pushed as close as their outlines allow, and a parent is centred over
// its children. Joining two outlines costs the height of the shorter, so the whole is linear.

/** @typedef {{left: number, right: number}} Extent Room needed on each side of a node's centre. */

/**
 * One side of a subtree: an x for each row, deepest first, each to be moved by `shift`.
 * @typedef {{xs: number[], shift: number}} Outline
 * @typedef {{left: Outline, right: Outline}} Outlines
 */

/**
 * @typedef {object} Shape A tree whose root is node 0.
 * @property {(number | null)[]} parents
 * @property {number[][]} children
 * @property {number} deepest
 * @property {number} [leastRow] the height that a row needs, if more than is usual
 * @property {number} [rootOver] a child for the root to stand over, instead of being centred
 * @property {Int32Array} [firstCopy] for each node, the first in its row with the same subtree and
 *   the same siblings
 */

/**
 * @typedef {Float64Array | number[]} ByNode A number for each node that shows.
 *
 * @typedef {object} Placing
 * @property {ByNode} x each node's centre, from 0 to `width`
 * @property {ByNode} depth HIDDEN inside a folded subtree
 * @property {number[][]} rows the ids that show at each depth, left to right
 * @property {(id: number) => Extent} extent
 * @property {Set<number>} folded
 * @property {number} width
 *
 * @typedef {Shape & Placing} Layout
 */

export const HIDDEN = undefined;
const SIBLING_GAP = 7;
const COUSIN_GAP = 20;
/** A larger picture is looked at as a whole, where a root to one side would only look lopsided. */
const MAX_LEANING_NODES = 25_000;
const NO_OUTLINES = { left: { xs: [], shift: 0 }, right: { xs: [], shift: 0 } };

/**
 * @param {Outline} outline
 * @param {number} row from the top
 */
const xAt = ({ xs, shift }, row) => xs[xs.length - 1 - row] + shift;

/** @param {Outlines} outlines */
const copied = ({ left, right }) => ({
  left: { xs: [...left.xs], shift: left.shift },
  right: { xs: [...right.xs], shift: right.shift },
});

/**
 * The outline seen from one side: `near`, and below its end whatever shows of `far`.
 * @param {Outline} near
 * @param {Outline} far
 */
function overlay(near, far) {
  if (near.xs.length >= far.xs.length) return near;
  for (let row = 0; row < near.xs.length; row++) {
    far.xs[far.xs.length - 1 - row] = xAt(near, row) - far.shift;
  }
  return far;
}

/**
 * How far `next` must move to clear `placed`.
 * @param {Outline} placed
 * @param {Outline} next
 */
function clearance(placed, next) {
  let needed = -Infinity;
  for (let row = Math.min(placed.xs.length, next.xs.length) - 1; row >= 0; row--) {
    const gap = row === 0 ? SIBLING_GAP : COUSIN_GAP;
    needed = Math.max(needed, xAt(placed, row) + gap - xAt(next, row));
  }
  return needed;
}

/**
 * Only the nodes that show are visited, so a folded tree is quick to lay out however large it is.
 * @param {Shape} shape
 * @param {(id: number) => Extent} extent
 * @param {(id: number) => boolean} [isFolded]
 * @returns {Layout}
 */
export function layOut(shape, extent, isFolded = () => false) {
  const { parents, children, deepest, leastRow, rootOver } = shape;
  const shownBelow = (/** @type {number} */ id) => (isFolded(id) ? [] : children[id]);
  /** @type {number[][]} */
  const rows = [];
  // In loops, as `flatMap` and `flat` take several times as long over half a million nodes.
  for (let row = [0]; row.length; ) {
    rows.push(row);
    const next = [];
    for (const id of row) for (const child of shownBelow(id)) next.push(child);
    row = next;
  }
  const shown = /** @type {number[]} */ ([]).concat(...rows);

  // A folded layout is made at every step, so its arrays are sparse, and cost only what shows.
  const showsAll = shown.length === parents.length;
  /** @returns {ByNode} */
  const byNode = () => (showsAll ? new Float64Array(parents.length) : []);
  const offsets = byNode();
  /** @type {Outlines[]} */
  const outlines = new Array(showsAll ? parents.length : 0);
  // With nothing folded, only the first copy of a subtree is laid out.
  const firstCopy = showsAll ? shape.firstCopy : undefined;
  const original = (/** @type {number} */ id) => firstCopy?.[id] ?? id;
  const outlinesOf = (/** @type {number} */ id) =>
    firstCopy ? copied(outlines[firstCopy[id]]) : outlines[id];
  for (const id of shown.filter((id) => original(id) === id).reverse()) {
    const [first, ...rest] = shownBelow(id);
    let { left, right } = first === undefined ? copied(NO_OUTLINES) : outlinesOf(first);
    if (first !== undefined) offsets[first] = 0;
    for (const child of rest) {
      const next = outlinesOf(child);
      offsets[child] = clearance(right, next.left);
      next.left.shift += offsets[child];
      next.right.shift += offsets[child];
      left = overlay(left, next.left);
      right = overlay(next.right, right);
    }
    const middle = rest.length ? offsets[rest[rest.length - 1]] / 2 : 0;
    const leans = id === 0 && rootOver && shown.length <= MAX_LEANING_NODES;
    const centre = leans ? offsets[rootOver] : middle;
    for (const child of shownBelow(id)) offsets[child] -= centre;
    left.shift -= centre;
    right.shift -= centre;
    const room = extent(id);
    left.xs.push(-room.left - left.shift);
    right.xs.push(room.right - right.shift);
    outlines[id] = { left, right };
  }

  const { left, right } = outlines[0];
  const [x, depth] = [byNode(), byNode()];
  for (const id of shown) {
    const parent = parents[id];
    x[id] =
      parent === null ? -Math.min(...left.xs) - left.shift : x[parent] + offsets[original(id)];
    depth[id] = parent === null ? 0 : depth[parent] + 1;
  }
  const width = x[0] + Math.max(...right.xs) + right.shift;
  const folded = new Set(shown.filter(isFolded));
  return { parents, children, deepest, leastRow, x, depth, rows, extent, folded, width };
}
