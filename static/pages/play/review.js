// Once a game has ended, the chart of its value over time.

import { showReview } from "../../components/review/index.js";
import { onClick, part, write } from "./controls.js";
import { continues, positionFields } from "./game.js";
import { reviewProgress } from "./review_progress.js";
import { SideRequest } from "./side_request.js";

/**
 * @import {Snapshot} from "./controller.js"
 * @import {Summary} from "./game.js"
 */

/** A review does a fixed amount of work, so more time costs nothing unless the server is slow. */
const MAX_SECONDS = 30;

/**
 * @param {Summary} summary
 * @param {(count: number) => void} look
 * @param {() => void} redraw
 * @returns {(snapshot: Snapshot) => void}
 */
export function attachReview({ name, players }, look, redraw) {
  /** @type {SideRequest<Parameters<typeof showReview>[1]>} */
  const request = new SideRequest(`/games/${name}/review`, redraw, { withProgress: true });
  const chart = part("#review-chart");
  const bar = /** @type {HTMLProgressElement} */ (part("#review-progress"));
  let charted = request.reply;
  onClick("#review-retry", () => {
    request.ask(null);
    redraw();
  });

  return ({ game, latest }) => {
    const ended =
      latest?.standing.to_move === null && game.plies.length > 0 && continues(game, latest.game);
    request.ask(ended ? { ...positionFields(game), seconds: MAX_SECONDS } : null);
    part("#review").hidden = !ended;
    const cutShort = request.reply?.complete === false;
    const why = request.reply?.hurried ? "The server is busy, and cut this review short." : "";
    part("#review-retry").hidden = !request.error && !cutShort;
    part("#review-status").classList.toggle("working", request.waiting);
    const { text, share } = reviewProgress(request.progress);
    write("#review-status", request.waiting ? text : cutShort ? why : request.error);
    bar.hidden = !request.waiting || !request.progress;
    bar.value = share;
    if (request.reply === charted) return;
    charted = request.reply;
    chart.replaceChildren();
    if (!charted || !latest) return;
    // The review also counts the moves inside the game's starting position, which have no plies.
    const earlier = charted.history.length - game.plies.length;
    const onPick = (/** @type {number} */ point) => look(Math.max(0, point - earlier));
    showReview(chart, charted, { players, onPick });
  };
}
