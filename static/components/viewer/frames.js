// The state of a search at any step. Frame k is the picture after k events: 0 is the blank tree
// and `last` the solved one. The trace is indexed once, so a look-up never replays it.

/** @import { Bound, Mark, Panel, Search, Step, TreeNode } from "./types.js" */
import { countLeading } from "../../lib/sorted.js";

/**
 * @typedef {object} NodeState
 * @property {"waiting" | "open" | "done" | "skipped"} phase
 * @property {string | null} value
 * @property {Bound | null} bound null while the value so far proves nothing
 * @property {boolean} estimated
 * @property {string | null} alpha
 * @property {string | null} beta
 * @property {"alpha" | "beta" | null} cut on the edge that leads here
 * @property {string} [note] small print beneath the node
 * @property {string[]} [struck] the values that were crossed out
 */

/** @type {NodeState} */
export const WAITING = {
  phase: "waiting",
  value: null,
  bound: null,
  estimated: false,
  alpha: null,
  beta: null,
  cut: null,
};
/** @type {NodeState} */
const SKIPPED = { ...WAITING, phase: "skipped" };

/** @param {{note?: string, struck?: string[]}} source */
const smallPrint = ({ note, struck }) => ({ ...(note && { note }), ...(struck && { struck }) });

/**
 * @param {NodeState} before
 * @param {Step} step
 * @returns {NodeState}
 */
export function advance(before, step) {
  // A cutoff repeats the value that met the bound, and may leave its meaning unsaid.
  const keepsValue = step.event === "cutoff" || step.value_text === undefined;
  return {
    phase: step.event === "leaf" || step.event === "leave" ? "done" : "open",
    value: keepsValue ? before.value : (step.value_text ?? null),
    bound: keepsValue ? before.bound : (step.bound ?? (step.event === "leaf" ? "exact" : null)),
    estimated: step.estimated ?? before.estimated,
    alpha: step.alpha_text ?? before.alpha,
    beta: step.beta_text ?? before.beta,
    cut: null,
    ...smallPrint(step),
  };
}

/**
 * @param {TreeNode} node
 * @returns {NodeState}
 */
const finalState = (node) => ({
  phase: "done",
  value: node.value_text,
  bound: node.bound,
  estimated: node.estimated,
  alpha: node.alpha_text,
  beta: node.beta_text,
  cut: null,
  ...smallPrint(node),
});

/**
 * @param {Mark} mark
 * @returns {NodeState}
 */
const markedState = (mark) => ({
  ...WAITING,
  phase: mark.phase,
  value: mark.value_text ?? null,
  bound: mark.bound ?? null,
  estimated: mark.estimated ?? false,
  cut: mark.cut ?? null,
  ...smallPrint(mark),
});

/**
 * Whether a search to a depth could come to each node. A game's skipped move is a stub, which
 * counts even past the limit.
 * @param {TreeNode[]} nodes
 * @param {number} limit
 */
function withinDepth(nodes, limit) {
  const plies = nodes.map(() => 0);
  const within = nodes.map(() => true);
  for (const { id, parent, cells } of nodes) {
    if (parent === null || cells) continue;
    plies[id] = plies[parent] + (nodes[parent].type === "chance" ? 0 : 1);
    // A chance node without an estimate of its own is scored by its children's.
    const looksOn = nodes[parent].type === "chance" && nodes[parent].given?.estimate === undefined;
    within[id] = within[parent] && (plies[parent] < limit || looksOn);
  }
  return within;
}

export class Frames {
  /** @type {{frame: number, state: NodeState}[][]} */
  #histories;
  /** @type {number[][]} */
  #children;
  /** @type {{frame: number, panel: Panel}[]} */
  #panels = [];
  #visited = [0];
  #saved = [0];

  /** @param {Search} search */
  constructor(search) {
    const { nodes, trace } = search;
    this.steps = trace ?? [];
    this.last = this.steps.length;
    /** @type {number[]} The frames that show a cutoff. */
    this.cutoffs = [];
    /** The nodes whose value came from the transposition table. */
    this.recalled = new Set(this.steps.filter((step) => step.recalled).map((step) => step.node));
    this.#histories = nodes.map(() => []);
    this.#children = nodes.map(() => []);
    for (const { id, parent } of nodes) if (parent !== null) this.#children[parent].push(id);
    if (trace) this.#indexTrace(search);
    else this.#indexResult(search);

    if (this.steps.some((step) => step.marks)) return;
    for (const { id, parent, visited } of nodes) {
      if (visited || parent === null || this.#histories[id].length) continue;
      // The search passed it over without a cutoff.
      const frame = this.#histories[parent].at(-1)?.frame;
      if (frame !== undefined) this.#put(id, frame, SKIPPED, true);
    }
  }

  /**
   * @param {number} id
   * @param {number} frame
   * @param {NodeState} state
   * @param {boolean} [below] whether the nodes below are wiped, and take its phase
   * @returns {number[]} the nodes that changed
   */
  #put(id, frame, state, below = false) {
    this.#histories[id].push({ frame, state });
    const changed = [id];
    if (!below) return changed;
    const { phase } = state;
    const blank = [WAITING, SKIPPED].find((each) => each.phase === phase) ?? { ...WAITING, phase };
    for (const above of changed) {
      for (const child of this.#children[above]) {
        if ((this.#histories[child].at(-1)?.state ?? WAITING) === blank) continue;
        this.#histories[child].push({ frame, state: blank });
        changed.push(child);
      }
    }
    return changed;
  }

  /** @param {Search} search */
  #indexTrace({ nodes, options }) {
    const limit = options?.depth ?? Infinity;
    let within = withinDepth(nodes, limit);
    /** @type {Set<number>} */
    const saved = new Set();
    let savedInEarlierPasses = 0;
    this.steps.forEach((step, index) => {
      const frame = index + 1;
      if (step.depth !== undefined) {
        savedInEarlierPasses += saved.size;
        saved.clear();
        within = withinDepth(nodes, step.depth);
      }
      const { marks = [], cut } = step;
      /** @type {Mark[]} */
      const cuts =
        cut?.pruned.map((node) => ({ node, phase: "skipped", cut: cut.kind, below: true })) ?? [];
      for (const mark of [...marks, ...cuts]) {
        for (const id of this.#put(mark.node, frame, markedState(mark), mark.below)) {
          if (mark.phase === "skipped" && within[id]) saved.add(id);
          else saved.delete(id);
        }
      }
      if (step.event !== "mark") this.#indexEvent(step, frame);
      if (step.panel) this.#panels.push({ frame, panel: step.panel });
      if (cut || marks.some(({ phase }) => phase === "skipped")) this.cutoffs.push(frame);
      this.#visited.push(this.#visited[index] + (step.event === "enter" ? 1 : (step.entered ?? 0)));
      this.#saved.push(savedInEarlierPasses + saved.size);
    });
  }

  /**
   * @param {Step} step
   * @param {number} frame
   */
  #indexEvent(step, frame) {
    const before = step.event === "enter" ? WAITING : this.#histories[step.node].at(-1)?.state;
    this.#put(step.node, frame, advance(before ?? WAITING, step));
    if (step.event !== "leaf") return;
    for (const child of this.#children[step.node]) this.#put(child, frame, SKIPPED, true);
  }

  /** @param {Search} search */
  #indexResult({ nodes, pruned = [], nodes_total = nodes.length, nodes_visited }) {
    const visited = nodes.filter((node) => node.visited);
    for (const node of visited) this.#put(node.id, 0, finalState(node));
    for (const id of pruned) {
      const side = nodes[nodes[id].parent ?? 0].type === "min" ? "alpha" : "beta";
      const cut = nodes[id].cut ?? (nodes[0].alpha_text === null ? null : side);
      this.#put(id, 0, { ...SKIPPED, cut }, true);
    }
    // A typed tree's node may be visited more than once.
    const visits = (nodes[0]?.given && nodes_visited) || visited.length;
    this.#visited = [visits];
    this.#saved = [Math.max(0, nodes_total - visits)];
  }

  /**
   * Each change of a node's state, in order.
   * @protected
   * @param {number} id
   */
  history(id) {
    return this.#histories[id];
  }

  /**
   * @param {number} id
   * @param {number} frame
   */
  #latest(id, frame) {
    const history = this.history(id);
    return history[countLeading(history, (entry) => entry.frame <= frame) - 1];
  }

  /**
   * @param {number} id
   * @param {number} frame
   * @returns {NodeState}
   */
  state(id, frame) {
    return this.#latest(id, frame)?.state ?? WAITING;
  }

  /**
   * Every state that a node passes through once the search has come to it.
   * @param {number} id
   */
  states(id) {
    return this.history(id)
      .map(({ state }) => state)
      .filter(({ phase }) => phase !== "skipped");
  }

  /**
   * What has happened to a node by a frame, since it was last entered.
   * @param {number} id
   * @param {number} frame
   */
  #sinceEntry(id, frame) {
    const past = this.history(id).filter((entry) => entry.frame <= frame);
    const start = past.findLastIndex(
      (entry) => entry.state.phase === "waiting" || this.step(entry.frame)?.event === "enter",
    );
    return past.slice(Math.max(start, 0));
  }

  /**
   * The state in which a node was last entered, which holds the window that it was given.
   * @param {number} id
   * @param {number} frame
   */
  entry(id, frame) {
    return this.#sinceEntry(id, frame)[0]?.state ?? WAITING;
  }

  /**
   * The updates that a node has had by a frame, in its latest search.
   * @param {number} id
   * @param {number} frame
   */
  updates(id, frame) {
    return this.#sinceEntry(id, frame)
      .flatMap((entry) => this.step(entry.frame) ?? [])
      .filter(({ event }) => event === "update");
  }

  /**
   * The step that cut the edge to a node, if it has come by a frame.
   * @param {number} id
   * @param {number} frame
   */
  cutoffOf(id, frame) {
    const latest = this.#latest(id, frame);
    return latest?.state.cut ? this.step(latest.frame) : undefined;
  }

  /**
   * @param {number} frame
   * @returns {Panel | undefined}
   */
  panel(frame) {
    return this.#panels[countLeading(this.#panels, (entry) => entry.frame <= frame) - 1]?.panel;
  }

  /**
   * The event that led to a frame.
   * @param {number} frame
   * @returns {Step | undefined}
   */
  step(frame) {
    return this.steps[frame - 1];
  }

  /** @param {number} frame */
  counts(frame) {
    return { visited: this.#visited[frame], saved: this.#saved[frame] };
  }
}
