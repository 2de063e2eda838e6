// The buttons, scrubber and keys that move through anything with numbered steps.
//
//   <link rel="stylesheet" href="{{ static }}/components/transport/transport.css">
//   {% from "transport.html" import transport %}
//   {{ transport("Move through the generations", next_mark="Next record") }}
//
//   const transport = new Transport(find(".transport", HTMLElement), { onStep: draw });
//   transport.load({ last: 40, marks: [3, 17] });
//   document.addEventListener("keydown", (event) => transport.handleKey(event));

import { element, find, setText } from "../../lib/dom.js";
import { clamp, grouped } from "../../lib/numbers.js";
import { countLeading } from "../../lib/sorted.js";

/** Marks closer than one part in this many are drawn as one on the scrubber. */
const MARK_SLOTS = 200;
const DEFAULT_STEP_MILLISECONDS = 800;

/** @type {Record<string, string>} */
const KEYS = {
  Home: "first",
  ArrowLeft: "back",
  " ": "play",
  ArrowRight: "forward",
  // What a presenter's clicker sends.
  PageUp: "back",
  PageDown: "forward",
  End: "last",
};

/**
 * @typedef {object} Listeners
 * @property {(step: number, previous: number) => void} onStep shows a step; it is also called
 *   with the same step twice over, on loading and on pausing
 * @property {(step: number) => number} [millisecondsAt] how long play stays on a step, at 1×
 * @property {number} [countFrom] the number by which a reader knows step 0
 */

export class Transport {
  /** From 0 to `last`. */
  step = 0;
  last = 0;
  playing = false;
  /** @type {readonly number[]} */
  #marks = [];
  #timer = 0;
  /** @type {Record<string, () => void>} */
  #actions = {
    first: () => this.seek(0),
    back: () => this.seek(this.step - 1),
    play: () => (this.playing ? this.pause() : this.play()),
    forward: () => this.seek(this.step + 1),
    mark: () => this.seek(this.#nextMark() ?? this.step),
    last: () => this.seek(Infinity),
  };
  #keys = { ...KEYS };
  #root;
  #buttons;
  #scrubber;
  #speed;
  #playName;
  #onStep;
  #millisecondsAt;
  #countFrom;

  /**
   * @param {HTMLElement} root made by the `transport` macro
   * @param {Listeners} listeners
   */
  constructor(root, { onStep, millisecondsAt = () => DEFAULT_STEP_MILLISECONDS, countFrom = 0 }) {
    this.#countFrom = countFrom;
    this.#root = root;
    this.#onStep = onStep;
    this.#millisecondsAt = millisecondsAt;
    this.#scrubber = find(".transport-scrubber input", HTMLInputElement, root);
    this.#speed = find(".transport-speed", HTMLSelectElement, root);
    this.#playName = find(".transport-play-name", HTMLElement, root);
    this.#buttons = root.querySelectorAll("button");
    for (const button of this.#buttons) {
      const { go = "", key } = button.dataset;
      button.addEventListener("click", this.#actions[go]);
      if (key) this.#keys[key] = go;
    }
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber));
  }

  get speed() {
    return Number(this.#speed.value);
  }

  /** Such as "Step 4 of 33". */
  get place() {
    const [step, last] = [this.step, this.last].map((count) => grouped(count + this.#countFrom));
    return `${this.#scrubber.ariaLabel} ${step} of ${last}`;
  }

  /**
   * Stop, and take up other steps: at the last, unless a step is given.
   * @param {{last: number, marks?: readonly number[], step?: number}} steps `marks` are the steps
   *   worth jumping to, in order
   */
  load({ last, marks = [], step = last }) {
    this.last = last;
    this.step = clamp(step, 0, last);
    this.#marks = marks;
    this.#scrubber.max = String(last);
    this.#scrubber.disabled = last === 0;
    const slots = new Set(marks.map((mark) => Math.round((mark / last) * MARK_SLOTS)));
    const pointers = [...slots].map((slot) => {
      const pointer = element("i");
      pointer.style.left = `${(slot / MARK_SLOTS) * 100}%`;
      return pointer;
    });
    find(".transport-marks", HTMLElement, this.#root).replaceChildren(...pointers);
    this.pause();
  }

  /**
   * Stop at a step.
   * @param {number} step
   */
  seek(step) {
    clearTimeout(this.#timer);
    this.playing = false;
    this.#goTo(step);
  }

  /** Play on; from the end, start again. */
  play() {
    if (this.playing || !this.last) return;
    this.playing = true;
    if (this.step === this.last) this.step = 0;
    this.#playOn();
  }

  pause() {
    this.seek(this.step);
  }

  /**
   * Obey a key, unless it was pressed in a control that has its own use for it.
   * @param {KeyboardEvent} event
   */
  handleKey(event) {
    const { key, target } = event;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const owners = `textarea, select, input:not([type="range"])${key === " " ? ", button, summary" : ""}`;
    if (!this.#keys[key] || (target instanceof Element && target.closest(owners))) return;
    event.preventDefault();
    this.#actions[this.#keys[key]]();
  }

  #playOn() {
    const next = this.step + 1;
    if (next >= this.last) return this.seek(this.last);
    this.#timer = setTimeout(() => this.#playOn(), this.#millisecondsAt(next) / this.speed);
    this.#goTo(next);
  }

  /** @param {number} step */
  #goTo(step) {
    const previous = this.step;
    this.step = clamp(step, 0, this.last);
    this.#showControls();
    this.#onStep(this.step, previous);
  }

  #showControls() {
    const { step, last, playing } = this;
    this.#scrubber.value = String(step);
    this.#scrubber.setAttribute("aria-valuetext", this.place);
    setText(this.#playName, playing ? "Pause" : "Play");
    this.#root.classList.toggle("playing", playing);
    /** @type {Record<string, boolean>} */
    const idle = {
      first: step === 0,
      back: step === 0,
      play: last === 0,
      forward: step === last,
      mark: this.#nextMark() === undefined,
      last: step === last,
    };
    // Not `disabled`, which would throw the keyboard's focus off a button that has just been used.
    for (const button of this.#buttons) button.ariaDisabled = String(idle[button.dataset.go ?? ""]);
  }

  /** From the last step, as with Play, it starts again. */
  #nextMark() {
    const from = this.step === this.last ? 0 : this.step;
    return this.#marks[countLeading(this.#marks, (mark) => mark <= from)];
  }
}
