// The pseudocode and the α–β number line, kept at the viewer's step.

/** @import { Scene } from "./scene.js" */
import { element, find, setText } from "../../lib/dom.js";
import { typeset, windowLabel } from "./notation.js";
import { scaleFor, windowAt } from "./numberline.js";
import { litTags, pseudocode } from "./pseudocode.js";

export class Explanation {
  /** @type {{tag?: string, row: HTMLElement}[]} */
  #lines = [];
  #scale = scaleFor([]);
  #revealing = 0;
  #listing;
  #code;
  #window;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#code = find(".viewer-code", HTMLElement, root);
    this.#listing = find(".viewer-listing", HTMLElement, root);
    new ResizeObserver(() => this.#revealLitLine()).observe(this.#listing);
    this.#window = find(".viewer-window", HTMLElement, root);
    const toggle = find(".viewer-listing button", HTMLButtonElement, root);
    toggle.addEventListener("click", () => {
      this.#code.hidden = !this.#code.hidden;
      toggle.ariaExpanded = String(!this.#code.hidden);
    });
  }

  /** @param {Scene} scene */
  load({ search, frames }) {
    this.#lines = pseudocode(search).map(({ text, tag }) => ({
      tag,
      row: element("li", {}, text),
    }));
    this.#code.replaceChildren(...this.#lines.map(({ row }) => row));
    this.#scale = scaleFor(frames.steps);
    this.#window.hidden = !frames.steps.some((step) => step.alpha !== undefined);
  }

  /**
   * @param {Scene} scene
   * @param {number} frame
   */
  update({ search, frames }, frame) {
    const step = frames.step(frame);
    const lit = step ? litTags(step, search) : [];
    for (const { tag, row } of this.#lines) {
      row.ariaCurrent = tag && lit.includes(tag) ? "step" : null;
    }
    // Measuring now would lay the page out before the rest of the step is written.
    cancelAnimationFrame(this.#revealing);
    this.#revealing = requestAnimationFrame(() => this.#revealLitLine());

    const { alpha, beta, alphaText, betaText, value, closed } = windowAt(frames, frame);
    const labels = {
      alpha: windowLabel("alpha", alphaText),
      beta: windowLabel("beta", betaText),
      value: step?.value_text ? `v = ${typeset(step.value_text)}` : "",
      verdict: closed ? "closed" : "open",
    };
    for (const [name, text] of Object.entries(labels)) {
      setText(find(`[data-label="${name}"]`, HTMLElement, this.#window), text);
    }
    for (const [name, quantity] of Object.entries({ alpha, beta, value })) {
      if (quantity === undefined) continue;
      this.#window.style.setProperty(`--${name}`, `${this.#scale(quantity) * 100}%`);
    }
    this.#window.classList.toggle("closed", closed);
    this.#window.classList.toggle("has-value", value !== undefined);
  }

  /** In a short window the listing scrolls. `scrollIntoView` would move the page as well. */
  #revealLitLine() {
    const lit = this.#code.querySelector("[aria-current]")?.getBoundingClientRect();
    if (!lit) return;
    const { top, bottom } = this.#listing.getBoundingClientRect();
    // The heading stays at the top, and is less than two lines tall.
    const above = lit.top - 2 * lit.height - top;
    this.#listing.scrollTop += Math.max(lit.bottom + lit.height - bottom, Math.min(0, above));
  }
}
