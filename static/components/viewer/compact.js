// A compact trace writes each position once. Here it is copied out into nodes, and a step
// is looked up by its number. Every value and sentence is the server's: nothing is searched.

/** @import { NodeState } from "./frames.js" */
/** @import { CompactTrace, Step, TreeNode } from "./types.js" */
import { countLeading } from "../../lib/sorted.js";
import { advance, Frames, WAITING } from "./frames.js";

/**
 * @typedef {object} Places
 * @property {Int32Array} positionOf each node's place in `positions`
 * @property {Int32Array} firstCopy the first node reached by the same move from the same position
 * @property {Int32Array} entered the frame that enters each node
 * @property {number[]} sizes of the tree from each position, in nodes
 *
 * @typedef {CompactTrace & Places} Unfolded
 */

/**
 * Each node has three steps: it is entered, it is closed, and its value goes up to its parent.
 * @param {number} nodes
 */
const stepsOf = (nodes) => 3 * nodes;

/** @param {CompactTrace} compact */
function sizesOf({ positions }) {
  const sizes = positions.map(() => 0);
  /** @type {(index: number) => number} */
  const measure = (index) => {
    sizes[index] ||= positions[index].children.reduce((sum, child) => sum + measure(child), 1);
    return sizes[index];
  };
  measure(0);
  return sizes;
}

/**
 * The fields that make a reply with a `compact_trace` one that the viewer can show.
 * @param {CompactTrace} compact
 */
export function unfold(compact) {
  const { positions, moves } = compact;
  const sizes = sizesOf(compact);
  const [positionOf, firstCopy, entered] = [0, 1, 2].map(() => new Int32Array(sizes[0]));
  /** @type {TreeNode[]} */
  const nodes = [];
  /** @type {number[][]} The first node that each move of each position led to. */
  const firsts = positions.map(() => []);

  /** @type {(index: number, move: number) => TreeNode} */
  function newNode(index, move) {
    const { node, position, cells } = positions[index];
    const facts = { ...compact.nodes[node], ...moves[move] };
    return { id: 0, parent: null, best_child: null, position, cells, ...facts };
  }

  /** @type {(node: TreeNode, index: number, frame: number) => void} */
  function add(node, index, frame) {
    const { children, best } = positions[index];
    const id = nodes.push(node) - 1;
    node.id = id;
    positionOf[id] = index;
    entered[id] = frame;
    for (let place = 0; place < children.length; place++) {
      const first = firsts[index][place];
      // Copying a whole node is several times faster than putting one together.
      const child = first
        ? { ...nodes[first] }
        : newNode(children[place], positions[index].moves[place]);
      child.parent = id;
      firsts[index][place] ??= nodes.length;
      firstCopy[nodes.length] = firsts[index][place];
      if (place === best) node.best_child = nodes.length;
      add(child, children[place], frame + 1 + stepsOf(nodes.length - id - 1));
    }
  }
  add(newNode(0, 0), 0, 1);

  const line = [0];
  for (let id = nodes[0].best_child; id; id = nodes[id].best_child) line.push(id);
  /** @type {Unfolded} */
  const unfolded = { ...compact, positionOf, firstCopy, entered, sizes };
  return { nodes, principal_variation: line, unfolded };
}

export class CompactFrames extends Frames {
  /** @type {{frame: number, state: NodeState}[][]} Of each position, counted from its entry. */
  #histories;
  #nodes;
  #unfolded;

  /**
   * @param {TreeNode[]} nodes
   * @param {Unfolded} unfolded
   */
  constructor(nodes, unfolded) {
    super({ nodes: [], trace: [] });
    this.#nodes = nodes;
    this.#unfolded = unfolded;
    this.#histories = new Array(unfolded.positions.length);
    // Only the distinct ones, which is enough to tell what kinds of step and value there are.
    this.steps = unfolded.steps.map((facts) => ({ ...facts, node: 0 }));
    // The root's value goes up to nobody.
    this.last = stepsOf(nodes.length) - 1;
  }

  /** @param {number} id */
  #sinceEntered(id) {
    const { positions, positionOf, sizes } = this.#unfolded;
    const index = positionOf[id];
    if (this.#histories[index]) return this.#histories[index];
    const { children, steps } = positions[index];
    let [frame, state] = [0, WAITING];
    this.#histories[index] = steps.map((step, place) => {
      if (place) frame += place <= children.length ? stepsOf(sizes[children[place - 1]]) : 1;
      state = advance(state, this.steps[step]);
      return { frame, state };
    });
    return this.#histories[index];
  }

  /**
   * @protected
   * @param {number} id
   */
  history(id) {
    const start = this.#unfolded.entered[id];
    return this.#sinceEntered(id).map(({ frame, state }) => ({ frame: start + frame, state }));
  }

  /**
   * Asked of every node on screen, so it builds no history.
   * @param {number} id
   * @param {number} frame
   */
  state(id, frame) {
    const passed = frame - this.#unfolded.entered[id];
    if (passed < 0) return WAITING;
    const history = this.#sinceEntered(id);
    return history[countLeading(history, (entry) => entry.frame <= passed) - 1].state;
  }

  /**
   * @param {number} frame
   * @returns {Step | undefined}
   */
  step(frame) {
    if (!Number.isInteger(frame) || frame < 1 || frame > this.last) return undefined;
    // Until the next node is entered, the search only climbs from the last one.
    /** @type {number | undefined} */
    let below;
    for (let id = this.counts(frame).visited - 1; ; id = this.#nodes[id].parent ?? 0) {
      const place = this.history(id).findIndex((entry) => entry.frame === frame);
      if (place >= 0) return this.#ownStep(id, place, below);
      below = id;
    }
  }

  /**
   * @param {number} id
   * @param {number} place among the node's own steps
   * @param {number} [below] the child that the search has come up from
   * @returns {Step}
   */
  #ownStep(id, place, below) {
    const { positions, positionOf } = this.#unfolded;
    const step = this.steps[positions[positionOf[id]].steps[place]];
    const { parent, best_child } = this.#nodes[id];
    const child = step.event === "leave" ? best_child : below;
    /** @type {Record<string, number | null | undefined>} */
    const named = { node: id, parent, child };
    const text = step.text.replace(
      /\{(node|parent|child)\}/g,
      (_, blank) => this.#nodes[named[blank] ?? id].label ?? "",
    );
    return { ...step, node: id, text, ...(child && { child }) };
  }

  /** @param {number} frame */
  counts(frame) {
    return { visited: countLeading(this.#unfolded.entered, (start) => start <= frame), saved: 0 };
  }
}
