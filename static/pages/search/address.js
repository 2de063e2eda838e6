// Keeps the viewer's step in the address, so that a reload, Back or a copied link returns to it.

/** @import { TreeViewer } from "../../components/viewer/index.js" */
/** @import { SearchRequest } from "../../lib/search_link.js" */
import { packSearchLink } from "../../lib/search_link.js";

/** Browsers refuse an address that changes as fast as a scrubber moves. */
const SETTLING_MILLISECONDS = 300;

export class Address {
  /** The fragment of the search on show. */
  #hash = "";
  /** @type {SearchRequest | null} */
  #question = null;
  #timer = 0;
  #viewer;

  /** @param {TreeViewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    viewer.addEventListener("step", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#write(), SETTLING_MILLISECONDS);
    });
  }

  /**
   * Take note of a new address.
   * @returns {boolean} false if it was only the skip link, which must not take the search's place
   */
  open() {
    if (location.hash === "#main" && this.#hash) {
      history.replaceState(null, "", this.#hash);
      return false;
    }
    this.#hash = location.hash;
    this.#question = null;
    return true;
  }

  /** @param {SearchRequest} question what the viewer now shows */
  follow(question) {
    this.#question = question;
  }

  async #write() {
    const question = this.#question;
    const step = this.#viewer.finished ? undefined : this.#viewer.step;
    if (!question || step === question.step) return;
    const hash = `#${await packSearchLink({ ...question, step })}`;
    if (question !== this.#question || location.hash !== this.#hash) return;
    this.#question = { ...question, step };
    this.#hash = hash;
    history.replaceState(null, "", hash);
  }
}
