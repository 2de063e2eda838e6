// The panes of a comparison, kept in step. index.js shows how to use it.

/** @import { Notation, Solved } from "../viewer/index.js" */
import { ApiError, NewestOnly, withPlace } from "../../lib/api.js";
import { CONVENTIONS } from "../../lib/conventions.js";
import { find } from "../../lib/dom.js";
import { suited, unsuited } from "../../lib/suited_options.js";
import { resultOf, TreeViewer } from "../viewer/index.js";
import { comparisonOf, countsOf } from "./comparisons.js";
import { pairOf, titleOf } from "./pair.js";

/** @typedef {{root: HTMLElement, viewer: TreeViewer}} Pane */

const SEARCH_OPTIONS = ["order", "depth", "window", "bounds", "deepening", ...CONVENTIONS];

const lengthOf = (/** @type {Pane} */ { viewer }) => viewer.scene?.frames.last ?? 0;

export class Comparison {
  /** @type {TreeViewer | null} Moving this viewer moves them all. */
  leader = null;
  /** @type {Pane[]} Every pane made so far, since a viewer is made to last. */
  #made = [];
  /** @type {Pane[]} */
  #panes = [];
  /** @type {Notation} */
  #notation = "nodes";
  #following = false;
  #requests = new NewestOnly();
  #root;

  /** @param {HTMLElement} root made by studio/comparison.html */
  constructor(root) {
    this.#root = root;
    // Ahead of a pane's own keys, which would stop at the end of its shorter search.
    root.addEventListener("keydown", (event) => this.#leadByKey(event), { capture: true });
  }

  /**
   * @param {string} kind as `comparisonOf` takes it
   * @param {object} request the fields of /trees/solve
   * @param {number} [step] by default the last
   */
  async show(kind, request, step = Infinity) {
    this.stop();
    this.#root.hidden = false;
    const { sides, verdict } = comparisonOf(kind);
    const replies = await this.#solve(kind, request);
    if (!replies) return;
    // A side that drops an option is not the search that the sentence would suggest.
    const dropped = replies.flatMap((reply, index) => {
      const left = unsuited({ ...request, ...sides[index].options });
      // One that was saved with the tree shows only in the other side's reply.
      const isOnlyTheirs = (/** @type {string} */ name) =>
        !(name in reply.options) && replies.some(({ options }) => name in options);
      const unused = SEARCH_OPTIONS.filter((name) => name in left || isOnlyTheirs(name));
      const title = pairOf(kind) ? titleOf(reply) : sides[index].title;
      return unused.length ? `${title} makes no use of ${unused.join(" or ")}.` : [];
    });
    this.#say([verdict(replies), ...dropped].join(" "), "");
    this.#arrange(sides.length);
    this.#following = true;
    for (const [index, pane] of this.#panes.entries()) {
      fill(pane, pairOf(kind) ? titleOf(replies[index]) : sides[index].title, replies[index]);
      pane.viewer.setNotation(this.#notation);
      pane.viewer.show(replies[index], { step });
    }
    this.#following = false;
    const longest = this.#panes.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a));
    for (const pane of this.#panes) {
      pane.root.classList.toggle("leading", pane === longest);
      // One voice is as much as a screen reader can follow.
      pane.viewer.muted = pane !== longest;
    }
    this.leader = longest.viewer;
    longest.viewer.pause();
  }

  /** The viewer of each side on show. */
  get viewers() {
    return this.#panes.map(({ viewer }) => viewer);
  }

  /** Stop playing, and drop any reply that is still to come. */
  stop() {
    this.#requests.cancel();
    this.leader?.pause();
  }

  /** @param {Notation} notation */
  setNotation(notation) {
    this.#notation = notation;
    for (const { viewer } of this.#panes) viewer.setNotation(notation);
  }

  /**
   * @param {string} kind
   * @param {object} request
   * @returns {Promise<Solved[] | null>} null if overtaken or refused
   */
  async #solve(kind, request) {
    /** @type {Solved[]} */
    const replies = [];
    try {
      for (const { options } of comparisonOf(kind).sides) {
        const body = suited({ ...request, ...options, trace: true });
        const reply = await this.#requests.call("/trees/solve", body);
        if (!reply) return null;
        replies.push(reply);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#say("", withPlace(error.problem));
      this.#arrange(0);
      this.leader = null;
      return null;
    }
    return replies;
  }

  /**
   * @param {string} verdict
   * @param {string} fault
   */
  #say(verdict, fault) {
    find(".comparison-verdict", HTMLElement, this.#root).textContent = verdict;
    find(".comparison-fault", HTMLElement, this.#root).textContent = fault;
  }

  /** @param {number} count */
  #arrange(count) {
    const { content } = find("template", HTMLTemplateElement, this.#root);
    const holder = find(".comparison-panes", HTMLElement, this.#root);
    while (this.#made.length < count) {
      const root = find("div", HTMLElement, document.importNode(content, true));
      root.style.setProperty("--column", String(this.#made.length + 1));
      holder.append(root);
      const viewer = new TreeViewer(find(".viewer", HTMLElement, root));
      viewer.addEventListener("step", () => this.#follow(viewer));
      this.#made.push({ root, viewer });
    }
    for (const [index, { root }] of this.#made.entries()) root.hidden = index >= count;
    this.#panes = this.#made.slice(0, count);
    holder.style.setProperty("--columns", String(count));
  }

  /** @param {TreeViewer} moved */
  #follow(moved) {
    if (this.#following) return;
    this.#following = true;
    for (const { root, viewer } of this.#panes) {
      if (viewer !== moved) viewer.seek(moved.step);
      root.classList.toggle("finished", viewer.finished);
    }
    this.#following = false;
  }

  /** @param {KeyboardEvent} event */
  #leadByKey(event) {
    const walksNodes = event.target instanceof Element && event.target.closest('[role="tree"]');
    if (!walksNodes) this.leader?.handleKey(event);
  }
}

/**
 * @param {Pane} pane
 * @param {string} title
 * @param {Solved} reply
 */
function fill({ root }, title, reply) {
  const { value, move } = resultOf(reply);
  for (const [part, text] of Object.entries({ title, value, move, counts: countsOf(reply) })) {
    find(`[data-side="${part}"]`, HTMLElement, root).textContent = text;
  }
  find(".viewer", HTMLElement, root).ariaLabel = title;
}
