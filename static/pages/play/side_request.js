// A request beside the game's own, such as for a hint, whose reply counts only while it is wanted.

import { ApiError, NewestOnly } from "../../lib/api.js";

/** @template Reply */
export class SideRequest {
  /** @type {Reply | null} */
  reply = null;
  error = "";
  /** @type {Record<string, number> | null} */
  progress = null;
  #asked = "null";
  #requests = new NewestOnly();
  #route;
  #answered;
  #onProgress;

  /**
   * @param {string} route
   * @param {() => void} answered
   * @param {{withProgress?: boolean}} [options] `answered` is then also called at each report
   */
  constructor(route, answered, { withProgress = false } = {}) {
    this.#route = route;
    this.#answered = answered;
    const note = (/** @type {Record<string, number>} */ progress) => {
      this.progress = progress;
      answered();
    };
    this.#onProgress = withProgress ? note : undefined;
  }

  get waiting() {
    return this.#asked !== "null" && !this.reply && !this.error;
  }

  /** @param {object | null} body null withdraws the request; the same body is not sent twice */
  async ask(body) {
    const asked = JSON.stringify(body);
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.reply = null;
    this.progress = null;
    this.error = "";
    if (!body) return this.#requests.cancel();
    try {
      const reply = await this.#requests.call(this.#route, body, this.#onProgress);
      if (!reply) return;
      this.reply = reply;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.error = error.message;
    }
    this.#answered();
  }
}
