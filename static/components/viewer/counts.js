// The line above the sentence: the step, and the nodes visited and saved by then.

/** @import { Scene } from "./scene.js" */
import { find, setText } from "../../lib/dom.js";
import { grouped } from "../../lib/numbers.js";

export class Counts {
  #root;

  /** @param {HTMLElement} root the viewer */
  constructor(root) {
    this.#root = find(".viewer-counts", HTMLElement, root);
  }

  /** @param {Scene} scene */
  load({ search: { nodes_total: total }, frames }) {
    // A search that comes back to its nodes can make more visits than there are nodes.
    const isShare = total && frames.counts(frames.last).visited <= total;
    this.#write("total", isShare ? ` of ${grouped(total)}` : "");
    this.#write("saved-name", total ? "Saved" : "Moves skipped");
  }

  /**
   * @param {Scene} scene
   * @param {{step: number, place: string}} transport
   */
  update({ frames }, { step, place }) {
    const { visited, saved } = frames.counts(step);
    this.#write("place", frames.last ? place : "Result");
    this.#write("visited", grouped(visited));
    this.#write("saved", grouped(saved));
  }

  /** @type {(part: string, text: string) => void} */
  #write(part, text) {
    setText(find(`.viewer-${part}`, HTMLElement, this.#root), text);
  }
}
