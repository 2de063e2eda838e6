// Joins the picture, the transport and the side panel. index.js shows how to use it.

/** @import { Point } from "./camera.js" */
/** @import { CutStory } from "./cuts.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Search } from "./types.js" */
import { element, find, setText } from "../../lib/dom.js";
import { Transport } from "../transport/index.js";
import { Camera } from "./camera.js";
import { Card } from "./card.js";
import { Counts } from "./counts.js";
import { explainCut } from "./cuts.js";
import { Explanation } from "./explanation.js";
import { Folding } from "./folding.js";
import { Overlay } from "./overlay.js";
import { PanelTable } from "./panel.js";
import { buildScene } from "./scene.js";
import { Stage } from "./stage.js";
import { Twin } from "./twin.js";
import { workingAt } from "./working.js";

/** How long each kind of step stays up at normal speed. */
const STEP_MILLISECONDS = {
  enter: 700,
  leaf: 800,
  update: 1400,
  cutoff: 2600,
  leave: 1100,
  mark: 1800,
};
const TRAVEL_MILLISECONDS = 520;
const UNFOLD_MILLISECONDS = 250;
/** A tree opens folded if it has more nodes than this, or would be drawn smaller than that. */
const LARGE = { nodes: 400, scale: 0.4, fewest: 20 };

export class TreeViewer extends EventTarget {
  /** @type {Scene | null} */
  scene = null;
  /** @type {number | null} */
  selected = null;
  /** Whether a screen reader is spared the sentences, as another viewer speaks for this one. */
  muted = false;
  /** @type {CutStory | null} Why the selected node was cut, if it was. */
  story = null;
  /** @type {"nodes" | "edges"} */
  #notation = "nodes";
  #folding = new Folding();
  #counts;
  #foldSwitch;
  #cards;
  #cutCard;
  #working;
  #panel;
  #sentence;
  #transport;
  #twin;
  #explanation;

  /**
   * @param {HTMLElement} root made by the `tree_viewer` macro
   * @param {{asksAboutSelection?: boolean}} [how] for a page that quizzes on the selected node: it
   *   stays legible at every step, and no control, key or sentence gives the next step away
   */
  constructor(root, { asksAboutSelection = false } = {}) {
    super();
    this.#sentence = find(".viewer-sentence", HTMLElement, root);
    this.#counts = new Counts(root);
    this.#transport = new Transport(find(".transport", HTMLElement, root), {
      onStep: (step, previous) => this.#showStep(step, previous),
      millisecondsAt: (step) => STEP_MILLISECONDS[this.scene?.frames.step(step)?.event ?? "enter"],
    });
    this.#twin = new Twin(find(".viewer-twin", HTMLElement, root), this);
    this.#explanation = root.classList.contains("explained") ? new Explanation(root) : null;
    this.#working = find(".viewer-working", HTMLElement, root);
    this.#panel = new PanelTable(root);
    this.#cards = find(".viewer-cards", HTMLElement, root);
    this.#cutCard = this.addCard("Why was this cut?");
    this.#foldSwitch = find(".viewer-fold", HTMLButtonElement, root);
    this.#foldSwitch.addEventListener("click", () => {
      this.#setFolding(!this.#folding.on);
      this.#refresh(UNFOLD_MILLISECONDS);
    });
    /** @package Pages use `overlay`. */
    this.stage = new Stage(root, {
      onTap: (point, camera) => this.#tap(point, camera),
      onMove: () => this.dispatchEvent(new Event("paint")),
    });
    this.overlay = new Overlay(this.stage);
    this.stage.followsSelection = asksAboutSelection;
    this.#folding.foldsAtStart = asksAboutSelection;
    root.classList.toggle("picture-only", asksAboutSelection);
    if (asksAboutSelection) return;
    root.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.select(null);
      else this.handleKey(event);
    });
  }

  /** How many events of the trace have happened. */
  get step() {
    return this.#transport.step;
  }

  get playing() {
    return this.#transport.playing;
  }

  /** Whether the search on show has reached its answer. */
  get finished() {
    return this.step === this.scene?.frames.last;
  }

  /** The selected node and, if it was cut, those that explain why. */
  get highlighted() {
    const { selected, story } = this;
    if (selected === null) return [];
    return [selected, ...(story?.roles.keys() ?? []), ...(story?.edges.keys() ?? [])];
  }

  /**
   * Stop, and show another search: solved, unless a step is given.
   * @param {Search} search
   * @param {{step?: number, selected?: number | null, keepView?: boolean}} [how]
   */
  show(search, { step = Infinity, selected = null, keepView = false } = {}) {
    const scene = buildScene(search);
    const outgrown = search.nodes.length > 2 * (this.scene?.search.nodes.length ?? 0);
    this.scene = scene;
    this.selected = selected !== null && selected < search.nodes.length ? selected : null;
    if (!keepView) this.stage.reset();
    if (!keepView || outgrown) this.#setFolding(this.#isLarge(scene));
    this.#foldSwitch.hidden = !this.#folding.on && search.nodes.length < LARGE.fewest;
    this.#counts.load(scene);
    this.#explanation?.load(scene);
    const hadFocus = this.#twin.load(scene);
    this.#transport.load({ last: scene.frames.last, marks: scene.frames.cutoffs, step });
    if (hadFocus) this.#twin.refocus();
    this.dispatchEvent(new Event("select"));
  }

  /**
   * Stop at a step.
   * @param {number} step
   */
  seek(step) {
    this.#transport.seek(step);
  }

  /** Play on; from the end, start again. */
  play() {
    this.#transport.play();
  }

  pause() {
    this.#transport.pause();
  }

  /**
   * @param {number | null} id
   * @param {{byEdge?: boolean}} [how] whether it was picked by a tap on the edge above it
   */
  select(id, { byEdge = false } = {}) {
    if (id === this.selected) return;
    this.selected = id;
    // What a selection has opened stays open, so that nothing moves when it is cleared.
    if (id !== null) this.#folding.opened.add(this.scene?.parents[id] ?? 0);
    this.#refresh(UNFOLD_MILLISECONDS, { anchor: id ?? 0, reveal: true });
    this.dispatchEvent(new CustomEvent("select", { detail: { byEdge } }));
  }

  /** @param {number} id */
  activate(id) {
    this.select(id);
    this.dispatchEvent(new Event("activate"));
  }

  /**
   * Write α and β beside the nodes, or on each edge the window that was passed down it.
   * @param {"nodes" | "edges"} notation
   */
  setNotation(notation) {
    this.#notation = notation;
    this.#refresh(0);
  }

  /**
   * A place in the side panel, hidden until it is shown.
   * @param {string} title
   */
  addCard(title) {
    return new Card(this.#cards, title);
  }

  /** @param {(sentences: string[]) => void} listener hears what the cards on show say */
  onCardsChange(listener) {
    new MutationObserver(() => {
      const shown = this.#cards.querySelectorAll(".viewer-card:not([hidden]) > p");
      listener([...shown].map(({ textContent }) => textContent ?? ""));
    }).observe(this.#cards, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  }

  /** Put the keyboard on the selected node. */
  focus() {
    this.#twin.focus();
  }

  /**
   * Obey a key pressed outside the viewer, on a page that has only one.
   * @param {KeyboardEvent} event
   */
  handleKey(event) {
    this.#transport.handleKey(event);
  }

  /** @param {Scene} scene */
  #isLarge(scene) {
    const { length } = scene.search.nodes;
    if (length < LARGE.fewest || length > LARGE.nodes) return length > LARGE.nodes;
    const size = this.stage.size();
    return size.width > 0 && new Camera(scene.layout, size).scale < LARGE.scale;
  }

  /** @param {boolean} on */
  #setFolding(on) {
    this.#folding.on = on;
    this.#folding.opened.clear();
    this.#foldSwitch.ariaPressed = String(on);
  }

  /**
   * @param {Point} point
   * @param {Camera} camera
   */
  #tap(point, camera) {
    const fold = camera.foldAt(point);
    const node = camera.nodeAt(point);
    if (fold !== null) {
      this.#folding.opened.add(fold);
      this.#refresh(UNFOLD_MILLISECONDS, { anchor: fold });
    } else if (node === null) this.select(camera.edgeAt(point), { byEdge: true });
    else this.activate(node);
    if (fold === null && this.story) this.#cutCard.reveal();
  }

  /** @param {Scene} scene */
  #explain(scene) {
    const { selected, step } = this;
    const story = selected === null ? null : explainCut(scene, selected, step);
    if (!story) this.#cutCard.hide();
    else if (story.text !== this.story?.text) {
      this.#cutCard.show(story.text, element("strong", {}, story.inequality));
    }
    this.story = story;
    const subjects = [selected, scene.frames.step(step)?.node];
    const working = subjects.map((id) => (id == null ? "" : workingAt(scene, id, step)));
    const text = working.find(Boolean) ?? "";
    setText(this.#working, text);
  }

  /**
   * @param {number} step
   * @param {number} previous
   */
  #showStep(step, previous) {
    if (!this.scene) return;
    if (step !== previous) this.#folding.opened.clear();
    const isNext = step === previous + 1;
    this.#refresh(isNext ? TRAVEL_MILLISECONDS / this.#transport.speed : 0);
    this.dispatchEvent(new Event("step"));
  }

  /**
   * @param {number} time milliseconds for the picture to change
   * @param {{anchor?: number, reveal?: boolean}} [how] `reveal` brings the selection into view
   */
  #refresh(time, { anchor = 0, reveal = false } = {}) {
    const { scene, step: frame, selected } = this;
    if (!scene) return;
    const step = scene.frames.step(frame);
    const opening = scene.frames.last
      ? "Nothing is known yet. The search starts at the root."
      : "This search is too long to replay, so only its result is shown.";
    const text = step?.text ?? opening;
    // Sentences come faster in play than a screen reader can speak them.
    this.#sentence.ariaLive = this.playing || this.muted ? "off" : "polite";
    setText(this.#sentence, text);
    this.#sentence.dataset.event = step?.event ?? "";
    this.#explain(scene);
    const { story } = this;
    const shown = selected === null ? [] : [...(story?.roles.keys() ?? []), selected];
    this.stage.draw(
      { scene, frame, selected, story, notation: this.#notation },
      this.#folding.layout(scene, frame, shown),
      { time, anchor, show: reveal ? shown : [] },
    );
    this.#counts.update(scene, this.#transport);
    this.#panel.show(scene.frames.panel(frame));
    this.#explanation?.update(scene, frame);
    this.#twin.update(scene);
  }
}
