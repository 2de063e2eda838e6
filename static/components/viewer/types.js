// What the server sends. app/api/trace_schemas.py explains each field.

/** @import { Settings } from "../../lib/conventions.js" */

/**
 * @typedef {number | "inf" | "-inf"} Quantity
 * @typedef {"exact" | "upper" | "lower"} Bound
 *
 * @typedef {object} Given
 * @property {"max" | "min" | "chance" | null} [type]
 * @property {number | null} [player]
 * @property {string | null} [p]
 * @property {string | null} [value]
 * @property {string[] | null} [payoffs]
 * @property {string | string[] | null} [estimate]
 *
 * @typedef {object} TreeNode
 * @property {number} id its index; a parent comes before its children
 * @property {number | null} parent
 * @property {"max" | "min" | "chance" | "leaf"} type
 * @property {string | null} name
 * @property {string | number | null} move
 * @property {string | null} label
 * @property {number | null} player
 * @property {boolean} averages
 * @property {string | null} p_text
 * @property {boolean} visited
 * @property {Quantity | Quantity[] | null} value
 * @property {string | null} value_text
 * @property {Bound | null} bound
 * @property {boolean} estimated
 * @property {string | null} alpha_text
 * @property {string | null} beta_text
 * @property {string} [note]
 * @property {string[]} [struck]
 * @property {"alpha" | "beta"} [cut]
 * @property {Given | null} [given]
 * @property {string | null} [position]
 * @property {string | null} [cells]
 * @property {string | null} [move_name]
 * @property {number | null} [best_child]
 *
 * @typedef {object} Step
 * @property {"enter" | "leaf" | "update" | "cutoff" | "leave" | "mark"} event
 * @property {number} node
 * @property {string} text
 * @property {Quantity | Quantity[]} [value]
 * @property {string} [value_text]
 * @property {Bound} [bound]
 * @property {Quantity} [alpha]
 * @property {Quantity} [beta]
 * @property {string} [alpha_text]
 * @property {string} [beta_text]
 * @property {number} [child]
 * @property {boolean} [closed]
 * @property {boolean} [estimated]
 * @property {boolean} [recalled]
 * @property {Cut} [cut]
 * @property {string} [kind]
 * @property {number[]} [lines]
 * @property {Mark[]} [marks]
 * @property {Panel} [panel]
 * @property {number} [entered]
 * @property {number} [depth]
 * @property {string} [note]
 * @property {string[]} [struck]
 *
 * @typedef {object} Mark
 * @property {number} node
 * @property {"waiting" | "open" | "done" | "skipped"} phase
 * @property {string} [value_text]
 * @property {Bound} [bound]
 * @property {boolean} [estimated]
 * @property {string} [note]
 * @property {"alpha" | "beta"} [cut]
 * @property {boolean} [below]
 *
 * @typedef {{title: string, columns: string[], rows: string[][], lit: number | null}} Panel
 *
 * @typedef {object} Cut
 * @property {"alpha" | "beta"} kind
 * @property {number[]} pruned
 * @property {string} limit_text
 * @property {number | null} ancestor
 * @property {number | null} source
 * @property {number} witness
 *
 * @typedef {{position: string, cells: string, node: number, moves: number[], children: number[],
 *   best: number | null, steps: number[]}} SearchedPosition
 * @typedef {Pick<TreeNode, "move" | "move_name" | "label" | "p_text">} MoveFacts
 *
 * @typedef {object} CompactTrace
 * @property {SearchedPosition[]} positions
 * @property {Omit<TreeNode, "id" | "parent" | keyof MoveFacts>[]} nodes
 * @property {MoveFacts[]} moves
 * @property {Omit<Step, "node">[]} steps
 *
 * @typedef {object} Options
 * @property {string} [algorithm]
 * @property {"max" | "min"} [root]
 * @property {boolean} [prune_on_equal]
 * @property {boolean} [fail_soft]
 * @property {boolean} [update_before_test]
 * @property {string} [order]
 * @property {number | null} [depth]
 * @property {(number | string)[]} [window]
 * @property {(number | string)[]} [bounds]
 * @property {boolean} [deepening]
 * @property {boolean} [running]
 *
 * @typedef {object} Algorithm app/api/algorithms/schemas.py explains each field.
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {string[]} pseudocode
 * @property {string[]} options
 * @property {boolean} keeps_window
 * @property {boolean} averages_opponent
 * @property {boolean} uses_payoffs
 * @property {boolean} uses_standard_loop
 *
 * @typedef {object} Search What the viewer needs of a reply.
 * @property {TreeNode[]} nodes
 * @property {Step[] | null} trace
 * @property {import("./compact.js").Unfolded} [unfolded] in place of `trace`; see `unfold`
 * @property {number[]} [principal_variation]
 * @property {number[]} [pruned]
 * @property {number} [rootOver] a child for the root to stand over, so that both are in view
 * @property {number} [nodes_total] unknown in a board game, where a skipped move is a stub
 * @property {number} [nodes_visited]
 * @property {string[] | null} [players]
 * @property {Options} [options]
 * @property {Algorithm} [algorithm] absent from an explanation, which is always alpha-beta
 * @property {(pen: import("./pen.js").Pen, id: number, half: number) => void} [drawBoard] a game's
 *   page adds this, to draw a node's position in a square round the origin
 *
 * @typedef {{code: string, warning: string, options: Settings}} Suggestion
 *
 * @typedef {Search & {value_text: string, estimated: boolean, bound?: Bound | null, warnings: string[],
 *   suggestions?: Suggestion[], read_as?: string,
 *   best_move: number | null, best_moves: number[], title: string | null,
 *   leaf_order: number[], nodes_visited: number, leaves_evaluated: number, pruned: number[],
 *   players: string[] | null, options: Settings}} Solved
 *
 * @typedef {"nodes" | "edges"} Notation where α and β are written
 */

export {};
