// A pass of a compiled search, and its score in words.

import { signed } from "../../lib/numbers.js";

/**
 * @typedef {object} Pass
 * @property {number} depth
 * @property {number} value from MAX's view
 * @property {boolean} exact
 * @property {number | null} plies_to_end
 * @property {string[]} line
 * @property {string[]} cells the board after each move of the line
 * @property {number} nodes
 * @property {boolean} finished
 */

/**
 * @param {Pick<Pass, "value" | "exact" | "plies_to_end">} pass
 * @param {number} winScore
 */
export function scoreOf({ value, exact, plies_to_end }, winScore) {
  const sign = value > 0 ? "+" : "−";
  const moves = (/** @type {number} */ plies) => Math.ceil(plies / 2);
  if (exact) return `${sign}mate in ${moves(plies_to_end ?? 0)}, proved`;
  if (Math.abs(value) < winScore / 2) return `${value > 0 ? "+" : ""}${signed(value)}`;
  return `${sign}mate in ${moves(winScore - Math.abs(value))}, not proved`;
}
