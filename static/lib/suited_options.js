// The server refuses an option that the algorithm lacks. A page keeps such a setting for when the
// student changes back, and leaves it out of its requests.

/**
 * @typedef {Record<string, unknown>} Fields
 * @typedef {object} OptionTable
 * @property {Fields} usual each option's default
 * @property {Record<string, string[]>} taken the options of each algorithm
 */

/** @type {OptionTable | undefined} */
let pageTable;

function tableOfThePage() {
  const holder = document.querySelector("[data-tree-options]");
  pageTable ??= JSON.parse(holder?.getAttribute("data-tree-options") ?? "");
  return /** @type {OptionTable} */ (pageTable);
}

/**
 * @param {unknown} tree
 * @returns {Fields}
 */
function savedOptions(tree) {
  if (typeof tree !== "string" || !tree.includes("plyground-tree")) return {};
  try {
    return { ...JSON.parse(tree).options };
  } catch {
    // The server names the fault.
    return {};
  }
}

/**
 * @param {object} request the fields of /trees/solve
 * @param {OptionTable} [table]
 * @returns {Fields} the options that it sets and that its algorithm lacks
 */
export function unsuited(request, { usual, taken } = tableOfThePage()) {
  const saved = savedOptions(/** @type {Fields} */ (request).tree);
  const { algorithm, bounds } = /** @type {Fields} */ ({ ...usual, ...saved, ...request });
  // The server judges a name that it does not have.
  if (!Object.hasOwn(taken, String(algorithm))) return {};
  const own = taken[String(algorithm)];
  const clashing = bounds && own.includes("bounds") ? "fail_soft" : "";
  const isLacking = (/** @type {string} */ name) => name === clashing || !own.includes(name);
  return Object.fromEntries(
    Object.entries(request).filter(
      ([name, value]) => name in usual && value !== usual[name] && isLacking(name),
    ),
  );
}

/**
 * @template {object} Request
 * @param {Request} request
 * @returns {Request} without the options that its algorithm lacks
 */
export function suited(request) {
  const left = unsuited(request);
  const kept = Object.entries(request).filter(([name]) => !Object.hasOwn(left, name));
  return /** @type {Request} */ (Object.fromEntries(kept));
}
