// A link to a game's search: {game, route, request, back, step}, packed as lib/link.js describes.

import { damagedLink, packLink, unpackLink } from "./link.js";

/**
 * @typedef {object} SearchRequest
 * @property {string} game
 * @property {"explain" | "search"} route
 * @property {Record<string, any>} request
 * @property {string | null} [back] the game's address
 * @property {number} [step] where a tree opens; the last by default
 */

const VERSION = 1;

/** @param {SearchRequest} question */
export const packSearchLink = (question) => packLink(question, VERSION);

/**
 * @param {unknown} address
 * @param {URL} here
 */
function onThisSite(address, here) {
  if (typeof address !== "string" || !address || !URL.canParse(address, here)) return null;
  const { protocol, host, href } = new URL(address, here);
  return protocol === here.protocol && host === here.host ? href : null;
}

/**
 * @param {URL} here
 * @returns {Promise<SearchRequest | null>} null where the address holds no link
 */
export async function readSearchLink(here) {
  const link = await unpackLink(here.hash, VERSION);
  if (!link) return null;
  const { game, route, request, back, step } = link.value ?? {};
  const isGame = typeof game === "string" && /^[\w-]+$/.test(game);
  const isRequest = request && typeof request === "object" && !Array.isArray(request);
  if (!isGame || !isRequest || !["explain", "search"].includes(route)) throw damagedLink();
  if (step !== undefined && !(Number.isInteger(step) && step >= 0)) throw damagedLink();
  return { game, route, request, back: onThisSite(back, here), ...(step >= 0 && { step }) };
}

/**
 * A search's request, asking for the steps wherever its algorithm has them.
 * @param {Record<string, any>} request
 * @param {{name: string, options: string[]}[]} algorithms
 */
export function withTrace(request, algorithms) {
  const named = algorithms.find(({ name }) => name === request.algorithm);
  return named && !named.options.includes("trace") ? request : { ...request, trace: true };
}
