// One's own question in a link's query: ?kind=cuts&tree=[[3,5],[2,9]]&root=min&vary=true

import { CONVENTIONS } from "./conventions.js";

/** @typedef {Record<string, unknown>} Description as the API takes it in `question` */

const TEXTS = ["kind", "tree", "game", "position", "to_move", "evaluator"];
/** These belong to the page, or were added by a mail program. */
const NOT_OF_THE_QUESTION = /^(v|seed|level|mode)$|^utm_|clid$/;

/** @param {string} text the server judges it, so what is no JSON stays a text */
function typed(text) {
  try {
    return JSON.parse(/^\d+(,\d+)+$/.test(text) ? `[${text}]` : text);
  } catch {
    return text;
  }
}

/**
 * @param {string} search
 * @returns {Description | null} null where it has no tree and no game
 */
export function readQuestion(search) {
  // A + is a space, as forms write it; before a number that changes nothing, but in 1e+5 it would.
  const query = new URLSearchParams(search.replace(/(\d[eE])\+(?=\d)/g, "$1%2B"));
  if (!query.has("tree") && !query.has("game")) return null;
  const fields = [...query].filter(([name]) => !NOT_OF_THE_QUESTION.test(name));
  return Object.fromEntries(
    fields.map(([name, text]) => [name, TEXTS.includes(name) ? text : typed(text)]),
  );
}

/**
 * @param {Description} description
 * @returns {string} with its ?
 */
export function queryOf(description) {
  const fields = Object.entries({ v: 1, ...description })
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]);
  return `?${new URLSearchParams(fields)}`;
}

/** @type {Description} */
const USUAL = {
  algorithm: "alphabeta",
  root: "max",
  order: "given",
  ...Object.fromEntries(CONVENTIONS.map((name) => [name, true])),
};
/** These change only what the studio shows. */
const OF_THE_STUDIO = ["x", "running"];

/**
 * @param {string} tree
 * @param {object} inForce the options of its solve
 * @param {object} set those that the user set, which may undo a saved file's
 * @returns {Description}
 */
export function describeQuestion(tree, inForce, set) {
  const unusual = Object.entries(inForce).filter(([name, value]) => value !== USUAL[name]);
  const options = [...unusual, ...Object.entries(set)].filter(
    ([name, value]) => !OF_THE_STUDIO.includes(name) && (value || name in USUAL || value === 0),
  );
  // In a question, `seed` is the student's.
  const { seed, ...others } = Object.fromEntries(options);
  return { tree, ...others, ...(seed !== undefined && { playout_seed: seed }) };
}

/**
 * @param {Description} own
 * @param {boolean} hasUnknown
 */
export function suitedKind({ algorithm = "alphabeta", window, bounds, deepening }, hasUnknown) {
  if (hasUnknown) return "unknown_leaf";
  if (algorithm === "mcts") return "mcts_step";
  const isPlain = ["alphabeta", "minimax", "expectimax", "maxn"].includes(String(algorithm));
  return isPlain && !(window || bounds || deepening) ? "tree" : "leaf_order";
}
