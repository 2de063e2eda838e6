// Takes the lab's measurements, one request at a time, so that a class can share a server.

/** @import { Series } from "./series.js" */
import { isPlugin } from "./series.js";

/**
 * @typedef {object} Bench
 * @property {(request: object) => Promise<any>} search
 * @property {(series: Series, depth: number) => void} onAsk
 * @property {(series: Series, depth: number, attempt: number) => Promise<unknown>} onBusy
 *   resolves when it is time to ask again
 * @property {AbortSignal} signal
 */

/**
 * Fill in each series, depth by depth. A search cut short has counted only part of its tree, so
 * it gives no point, and ends its series, unless it was a busy server that cut it short.
 * @param {Series[]} all
 * @param {number} deepest
 * @param {Bench} bench
 */
export async function measure(all, deepest, bench) {
  for (let depth = 1; depth <= deepest; depth++) {
    for (const series of all.filter(({ outOfTime, refusal }) => !outOfTime && !refusal)) {
      bench.signal.throwIfAborted();
      bench.onAsk(series, depth);
      try {
        const reply = await unhurried(series, depth, bench);
        const { stopped_early, nodes_visited, leaves_evaluated } = reply;
        if (stopped_early) series.outOfTime = true;
        else series.counts.push({ nodes_visited, leaves_evaluated });
      } catch (error) {
        // A plugin that refuses the game, or fails, must not stop the other lines.
        const { problem } = /** @type {{problem?: {pointer?: string, detail: string}}} */ (error);
        const isRefused = problem?.pointer === "/evaluator" && isPlugin(series);
        if (!problem || (problem.pointer !== "/algorithm" && !isRefused)) throw error;
        series.refusal = problem.detail;
      }
    }
  }
}

/**
 * The first reply that had all the time that it asked for.
 * @param {Series} series
 * @param {number} depth
 * @param {Bench} bench
 */
async function unhurried(series, depth, bench) {
  for (let attempt = 0; ; attempt++) {
    const reply = await bench.search({ ...series.options, depth });
    bench.signal.throwIfAborted();
    if (!reply.hurried) return reply;
    await bench.onBusy(series, depth, attempt);
    bench.signal.throwIfAborted();
  }
}
