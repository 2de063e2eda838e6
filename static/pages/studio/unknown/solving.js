// Solve a text that may have a leaf written x: first for every x, then for the one on show.

/** @import { NewestOnly, Problem } from "../../../lib/api.js" */
/** @import { Quantity } from "../../../components/viewer/index.js" */
/** @import { Solved } from "../state.js" */
import { suited } from "../../../lib/suited_options.js";

/**
 * @typedef {object} Stretch
 * @property {Quantity} low
 * @property {Quantity} high
 * @property {string} low_text
 * @property {string} high_text
 * @property {boolean} low_closed
 * @property {boolean} high_closed
 *
 * @typedef {Stretch & {condition: string, value_words: string, example_text: string, text: string}} Case
 *
 * @typedef {object} Unknown The reply of /trees/unknown.
 * @property {Case[]} cases
 * @property {number | null} case
 * @property {{node: number, name: string, best: Stretch[], text: string}[]} moves
 * @property {{node: number, name: string, when: Stretch[], text: string}[]} cuts
 *
 * @typedef {Record<string, unknown> & {tree: string}} Request
 *
 * @typedef {object} Answer It has neither a reply nor a problem if it was overtaken.
 * @property {Request} request with the x on show, and any options that the algorithm lacks
 * @property {Solved} [reply]
 * @property {Unknown} [unknown]
 * @property {Problem} [problem]
 */

const LONE_X = /(?<![\p{L}\d_./])[xX𝑥](?![\p{L}\d_./])/u;

/** @param {string} text */
export const mayHoldX = (text) => LONE_X.test(text);

/** @param {Problem} problem */
const isAboutAnOption = ({ pointer }) => Boolean(pointer && !pointer.startsWith("/tree"));

/** @param {Problem} problem */
const isAboutX = ({ detail, length }) => length === 1 || /“[xX𝑥]”/u.test(detail ?? "");

/**
 * An x is a name wherever the tree can be read so, until a number is chosen for it.
 * @param {Request} asked
 * @param {NewestOnly} requests
 * @returns {Promise<Answer>}
 */
export async function solveText({ x, ...plain }, requests) {
  /** @type {(request: Request) => Promise<Answer>} */
  const solve = async (request) => ({
    request,
    ...(await requests.attempt("/trees/solve", suited(request))),
  });
  if (!mayHoldX(plain.tree)) return solve(plain);
  const asNamed = x === undefined ? await solve(plain) : null;
  if (asNamed && !asNamed.problem) return asNamed;

  const found = await requests.attempt("/trees/unknown", suited({ ...plain, x }));
  if (found.problem && !isAboutAnOption(found.problem)) {
    const answer = asNamed ?? (await solve(plain));
    return answer.problem && isAboutX(answer.problem) ? { request: plain, ...found } : answer;
  }
  if (!found.reply) return { request: plain, ...found };

  /** @type {Unknown} */
  const unknown = found.reply;
  if (x !== undefined && unknown.case !== null)
    return { ...(await solve({ ...plain, x })), unknown };
  const first = await solve({ ...plain, x: unknown.cases[0].example_text });
  return { ...first, unknown: { ...unknown, case: 0 } };
}
