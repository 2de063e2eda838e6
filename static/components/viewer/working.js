// How a node comes by its value: a chance node's sum, or whose payoff decides under maxⁿ.

/** @import { NodeState } from "./frames.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Search } from "./types.js" */
import { roleName, typeset, valueLabel } from "./notation.js";

/** @param {NodeState} state */
function factor(state) {
  const text = valueLabel({ ...state, estimated: false });
  return /^[−≤≥]/.test(text) ? `(${text})` : text;
}

/**
 * The terms that have come up to an averaging node, in the order in which they came.
 * @param {Scene} scene
 * @param {number} id
 * @param {number} frame
 * @returns {{terms: string, total: string | null, whole: boolean} | null}
 */
export function sumAt({ search, frames, children }, id, frame) {
  const { nodes } = search;
  const hasSteps = search.trace || search.unfolded;
  // Without steps, only a bound tells that the value is a sum, and no mean of samples.
  if (!nodes[id].averages || !(hasSteps || nodes[id].bound)) return null;
  const updates = frames.updates(id, frame);
  const read = hasSteps
    ? updates.flatMap(({ child }) => child ?? [])
    : children[id].filter((child) => nodes[child].visited);
  if (!read.length) return null;
  const terms = read.map((child) => `${nodes[child].p_text}×${factor(frames.state(child, frame))}`);
  // The node's own value may have been clamped since the sum was made.
  const unclamped = nodes[id].bound === "exact" ? nodes[id].value_text : null;
  const total = updates.at(-1)?.value_text ?? unclamped;
  return { terms: terms.join(" + "), total, whole: read.length === children[id].length };
}

/**
 * The player whose payoff decides at a node, under maxⁿ.
 * @param {Search} search
 * @param {number | null} id
 */
export function decider({ nodes, algorithm }, id) {
  if (!algorithm?.uses_payoffs || id === null || nodes[id].averages) return null;
  return nodes[id].player;
}

/**
 * Payoffs in three parts, with one player's in the middle.
 * @param {string} text such as "(8, 9)"
 * @param {number | null} player
 * @returns {[string, string, string] | null}
 */
export function splitPayoffs(text, player) {
  const first = text.indexOf("(");
  const own = [...text.matchAll(/[^(), ]+/g)].filter(({ index }) => index > first)[player ?? -1];
  if (first < 0 || !own) return null;
  return [text.slice(0, own.index), own[0], text.slice(own.index + own[0].length)];
}

/**
 * A node's working in words; empty where it has none.
 * @param {Scene} scene
 * @param {number} id
 * @param {number} frame
 */
export function workingAt(scene, id, frame) {
  const { search, frames } = scene;
  const node = search.nodes[id];
  const sum = sumAt(scene, id, frame);
  if (sum) {
    const sign = /[≤≥]/.exec(sum.terms)?.[0] ?? "=";
    const total = sum.total === null ? "" : ` ${sign} ${typeset(sum.total)}`;
    return `${node.label}: ${sum.terms}${total}${sum.whole ? "" : " so far"}`;
  }
  const player = decider(search, id);
  if (player === null || node.type === "leaf") return "";
  const value = typeset(frames.state(id, frame).value ?? "");
  const own = splitPayoffs(value, player)?.[1];
  const whose = `${node.label}: ${roleName(node, search)}’s payoff decides`;
  return own ? `${whose}, the ${own} in ${value}` : whose;
}
