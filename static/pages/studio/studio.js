// The studio's one loop: the work changes, the server solves it, the viewer shows the reply.

/** @import { Problem } from "../../lib/api.js" */
/** @import { TreeViewer } from "../../components/viewer/index.js" */
/** @import { OptionControls } from "./options.js" */
/** @import { Settings, Solved, Work } from "./state.js" */
/** @import { Answer } from "./unknown/solving.js" */
import { NewestOnly } from "../../lib/api.js";
import { unsuited } from "../../lib/suited_options.js";
import { markStale, showFault, showReply } from "./report.js";
import { requestOf } from "./state.js";
import { solveText } from "./unknown/solving.js";

/**
 * @typedef {object} Showing
 * @property {number} [step]
 * @property {boolean} [keepView] keeps the camera and the selection
 * @property {number} [pause] milliseconds to wait for more typing before solving
 */

/**
 * Fires "change" when its work, or the tree on show, changes; and "replace" just before other
 * work takes the place of its own.
 */
export class Studio extends EventTarget {
  /** @type {Work} */
  work = { text: "", chosen: {}, inherited: {}, example: "" };
  /** @type {(Answer & {work: Work, reply: Solved}) | null} The last work that solved. */
  shown = null;
  /** @type {Problem | null} Why the work could not be solved. */
  refusal = null;
  /** Whether the work is as it was opened, and so is nothing for this tab to store. */
  isUntouched = true;
  #randomText = "";
  #requests = new NewestOnly();
  #viewer;
  #controls;

  /**
   * @param {TreeViewer} viewer
   * @param {OptionControls} controls
   */
  constructor(viewer, controls) {
    super();
    this.#viewer = viewer;
    this.#controls = controls;
  }

  /** The options in force that came from neither the user nor the defaults. */
  get treeOptions() {
    const unusual = this.#controls.unusual(this.shown?.reply.options ?? {});
    return Object.fromEntries(
      Object.entries(unusual).filter(([name]) => !(name in (this.shown?.work.chosen ?? {}))),
    );
  }

  /**
   * An edit, or a change of options.
   * @param {Partial<Work>} changes
   * @param {Showing} [how]
   */
  async change(changes, how = {}) {
    this.isUntouched = false;
    await this.#solve(this.#adopt(changes), how);
  }

  /**
   * Another tree in place of this one.
   * @param {Partial<Work>} changes
   * @param {Showing} [how]
   */
  async replace(changes, how) {
    this.dispatchEvent(new Event("replace"));
    await this.change(changes, how);
  }

  /**
   * Show work that is stored already, or needs no storing.
   * @param {Work} opened
   * @param {Work | null} lastGood what to draw if it is refused; the step then belongs to this
   * @param {Showing} how
   */
  async open(opened, lastGood, { step, pause }) {
    this.isUntouched = true;
    const work = this.#adopt(opened);
    await this.#solve(work, { step: lastGood ? undefined : step, pause });
    if (!lastGood || !this.refusal || this.work !== work) return;
    const answer = await this.#answer(lastGood);
    if (!answer.reply) return;
    showReply(answer.reply);
    this.#draw({ ...answer, work: lastGood, reply: answer.reply }, { step });
    this.#refuse(this.refusal);
  }

  /** @param {object} shape the fields of /trees/random */
  async randomise(shape) {
    const { reply, problem } = await this.#requests.attempt("/trees/random", shape);
    if (problem) showFault({ detail: problem.detail });
    if (!reply) return;
    // A random tree has no estimates, no chance, and no payoffs for maxⁿ.
    const { algorithm, ...chosen } = this.work.chosen;
    for (const name of ["depth", "deepening", "bounds"]) delete chosen[name];
    if (algorithm && !this.shown?.reply.algorithm?.uses_payoffs) chosen.algorithm = algorithm;
    const work = { text: reply.tree, chosen, inherited: {}, example: "" };
    // Drawing again and again should not fill the list of work set aside.
    const drawsAgain = this.work.text === this.#randomText;
    this.#randomText = reply.tree;
    await (drawsAgain ? this.change(work) : this.replace(work));
  }

  /**
   * Whatever was under way is about older work, and stops.
   * @param {Partial<Work>} changes
   */
  #adopt(changes) {
    this.#requests.cancel();
    this.#viewer.pause();
    this.refusal = null;
    this.work = { ...this.work, ...changes };
    this.dispatchEvent(new Event("change"));
    return this.work;
  }

  /**
   * @param {Work} work
   * @param {Showing} how
   */
  async #solve(work, how) {
    if (how.pause) await new Promise((resume) => setTimeout(resume, how.pause));
    if (work !== this.work) return;
    const { reply, problem, ...rest } = await this.#answer(work);
    if (problem) this.#refuse(problem);
    if (!reply) return;
    showFault(null);
    markStale(false);
    // An option that the algorithm lacks stays in its control, for the next algorithm.
    const left = /** @type {Settings} */ (unsuited(rest.request));
    const notes = Object.keys(left).map((name) => `This search makes no use of ${name}.`);
    showReply({ ...reply, warnings: [...new Set([...reply.warnings, ...notes])] });
    this.#controls.show({ ...reply.options, ...left }, reply.algorithm?.options);
    this.#draw({ ...rest, work, reply }, how);
  }

  /** @param {Work} work */
  #answer(work) {
    return solveText(requestOf(work), this.#requests);
  }

  /**
   * @param {NonNullable<Studio["shown"]>} shown
   * @param {Showing} how
   */
  #draw(shown, { step, keepView = false }) {
    const { reply } = shown;
    this.shown = shown;
    this.#viewer.show(reply, { step, keepView, selected: keepView ? this.#viewer.selected : null });
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Problem} problem */
  #refuse(problem) {
    this.refusal = problem;
    markStale(this.shown !== null);
    showFault(problem);
    // An option may be the fault, so its control must show what was asked for.
    const { inherited, chosen } = this.work;
    this.#controls.show({ ...inherited, ...chosen });
    this.dispatchEvent(new Event("change"));
  }
}
