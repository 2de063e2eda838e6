// The link between alpha-beta's search of a position and plain minimax's.

/** @import { SearchRequest } from "../../lib/search_link.js" */
import { packSearchLink } from "../../lib/search_link.js";

/** @type {Record<string, {algorithm: string, text: string}>} */
const OTHER = {
  alphabeta: { algorithm: "minimax", text: "Show plain minimax" },
  minimax: { algorithm: "alphabeta", text: "Show alpha-beta" },
};

/**
 * @param {SearchRequest} question
 * @param {string} [algorithm] the one that answered it; an explanation names none
 * @returns {Promise<{href: string, text: string} | null>}
 */
export async function pruningLink({ game, route, request, back }, algorithm = "") {
  if (!Object.hasOwn(OTHER, algorithm)) return null;
  const other = OTHER[algorithm];
  const asked = { game, route, request: { ...request, algorithm: other.algorithm }, back };
  return { href: `#${await packSearchLink(asked)}`, text: other.text };
}
