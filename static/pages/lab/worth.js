// What the searches and matches without a technique say of its worth.

/** @import { Pass } from "../../components/game_search/index.js" */
import { grouped } from "../../lib/numbers.js";

/**
 * @typedef {{estimate: number | null, low: number | null, high: number | null}} Elo
 * @typedef {{wins: number, draws: number, losses: number, moves: string[], elo: Elo | null}} Match
 * @typedef {{nodes: number, depth: number}} Means
 * @typedef {{count: string, factor: string, depth: string}} Reach
 */

const [LOWEST_ELO, HIGHEST_ELO] = [-700, 150];

const times = (/** @type {number} */ ratio) => `×${ratio.toFixed(1)}`;

/** @param {Pass[]} passes */
export const depthReached = (passes) => passes.findLast(({ finished }) => finished)?.depth ?? 0;

/**
 * The depth to compare at: well short of the whole engine's, so that most of the others reach it.
 * @param {Pass[]} whole
 */
export const commonDepth = (whole) =>
  whole.at(-1)?.exact ? depthReached(whole) : Math.max(1, Math.round(depthReached(whole) * 0.7));

/**
 * @param {Pass[]} passes
 * @param {Pass[]} whole
 * @param {number} budget
 */
export function nodesText(passes, whole, budget) {
  const depth = commonDepth(whole);
  const nodesOf = (/** @type {Pass[]} */ search) =>
    search.find((pass) => pass.finished && (pass.depth === depth || pass.exact))?.nodes;
  const [nodes, usual] = [nodesOf(passes), nodesOf(whole)];
  if (!nodes || !usual) return { count: `over ${grouped(budget)}`, factor: "" };
  return { count: grouped(nodes), factor: passes === whole ? "" : times(nodes / usual) };
}

/**
 * @param {Pass[] | undefined} passes undefined until they have been searched
 * @param {Pass[] | undefined} whole
 * @param {number} budget
 * @returns {Reach}
 */
export function reachOnPosition(passes, whole, budget) {
  if (!passes || !whole) return { count: "…", factor: "", depth: "…" };
  const depth = `${depthReached(passes)}${passes.at(-1)?.exact ? ", mate" : ""}`;
  return { ...nodesText(passes, whole, budget), depth };
}

/**
 * @param {Means | undefined} means there are none for several techniques at once
 * @param {Means} whole
 * @returns {Reach}
 */
export function reachOnAverage(means, whole) {
  if (!means) return { count: "", factor: "", depth: "" };
  const factor = means === whole ? "" : times(means.nodes / whole.nodes);
  return { count: grouped(means.nodes), factor, depth: means.depth.toFixed(1) };
}

/** @param {number} elo */
const withSign = (elo) => (elo > 0 ? `+${elo}` : `${elo}`.replace("-", "−"));

/** @param {Elo} elo */
export function eloText({ estimate, low, high }) {
  if (low === null) return { estimate: `below ${withSign(high ?? 0)}`, interval: "" };
  if (high === null) return { estimate: `above ${withSign(low)}`, interval: "" };
  return { estimate: withSign(estimate ?? 0), interval: `${withSign(low)} to ${withSign(high)}` };
}

/**
 * Where a rating lies on the table's scale, in per cent.
 * @param {number} elo
 */
export const placeOf = (elo) =>
  100 * Math.min(1, Math.max(0, (elo - LOWEST_ELO) / (HIGHEST_ELO - LOWEST_ELO)));

/** @param {Match} match */
export const gamesIn = ({ wins, draws, losses }) => wins + draws + losses;

/** @param {Match} match */
export function matchText(match) {
  const { wins, draws, losses, elo } = match;
  if (!elo) return "It has not played yet.";
  const isUnclear = (elo.low ?? -1) <= 0 && (elo.high ?? 1) >= 0;
  const verdict = isUnclear ? "too few games to tell" : wins > losses ? "stronger" : "weaker";
  return `Won ${wins}, drew ${draws}, lost ${losses}: ${verdict}.`;
}
