// A game's search in the tree viewer, with the board of the node in hand beside it.

/** @import { Search, TreeNode } from "../viewer/index.js" */
/** @import { BoardDesign } from "../board/index.js" */
/** @import { Board } from "../board/index.js" */
/** @import { Answer } from "./answer.js" */
import { find, setText } from "../../lib/dom.js";
import { BoardFigure, BoardPainter, changedCells } from "../board/index.js";
import { pathUp, STAND_PAT, TreeViewer, valueLabel } from "../viewer/index.js";
import { featured } from "./answer.js";

/**
 * @param {TreeNode[]} nodes
 * @param {number} id
 */
const lastMove = (nodes, id) =>
  changedCells(nodes[nodes[id].parent ?? id].cells ?? "", nodes[id].cells ?? "");

/**
 * Nobody moves after standing pat, so it must not name its layer.
 * @param {TreeNode} node
 * @returns {TreeNode}
 */
const asShown = (node) => (node.move === STAND_PAT ? { ...node, type: "leaf" } : node);

const MAX_REPLIES_IN_VIEW = 10;
const MAX_ROWS_IN_VIEW = 6;

/**
 * Whether the tree may open zoomed in on the chosen move, far from a root that is centred.
 * @param {Search} search
 */
function opensZoomedIn({ nodes, principal_variation: line = [] }) {
  if (line.length > MAX_ROWS_IN_VIEW) return true;
  const replies = nodes.filter(({ parent }) => parent === line[1]);
  return replies.length > MAX_REPLIES_IN_VIEW || matchMedia("(max-width: 899px)").matches;
}

export class GameTree {
  /** @type {{design: BoardDesign, board: Board} | null} */
  #shown = null;
  #code;
  #figure;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#code = find(".viewer-code", HTMLElement, root);
    this.#code.tabIndex = 0;
    this.viewer = new TreeViewer(find(".viewer", HTMLElement, root));
    this.#figure = new BoardFigure(find(".search-node canvas", HTMLCanvasElement, root));
    for (const name of ["step", "select"])
      this.viewer.addEventListener(name, () => this.#feature());
  }

  /**
   * @param {BoardDesign} design
   * @param {Answer & Search} answer
   * @param {string[]} players
   * @param {number} [step] the last by default
   */
  show(design, answer, players, step) {
    const { nodes, board, depth } = answer;
    const painter = new BoardPainter(design, board);
    this.#shown = { design, board };
    /** @type {Search} */
    const search = {
      ...answer,
      nodes: nodes.map(asShown),
      players,
      rootOver: opensZoomedIn(answer) ? answer.principal_variation?.[1] : undefined,
      options: { depth },
      drawBoard(pen, id, half) {
        const room = { width: 2 * half, height: 2 * half };
        painter.draw(pen, nodes[id].cells ?? "", room, { changed: lastMove(nodes, id) });
      },
    };
    this.viewer.show(search, { step });
  }

  /** The board leaves too little room for all the pseudocode, so it scrolls with the search. */
  #followCode() {
    const code = this.#code;
    const lit = code.querySelector("[aria-current]");
    if (lit instanceof HTMLElement) code.scrollTop = lit.offsetTop - code.clientHeight / 2;
  }

  #feature() {
    const { scene, step, selected } = this.viewer;
    if (!scene || !this.#shown) return;
    const { nodes } = scene.search;
    const { id, title } = featured(scene, step, selected);
    const state = scene.frames.state(id, step);
    const line = pathUp(nodes, id, 0).map((each) => nodes[each].move_name);
    const source = scene.frames.recalled.has(id) ? " from the table" : state.bound ? "" : " so far";
    const unvalued = state.phase === "skipped" ? "Never searched" : "No value yet";
    const texts = {
      title,
      name: nodes[id].label ?? "",
      value: state.value === null ? unvalued : `Value ${valueLabel(state)}${source}`,
      line: line.length > 1 ? `Moves: ${line.toReversed().join(" → ")}` : "",
    };
    for (const [part, text] of Object.entries(texts)) {
      setText(find(`[data-node="${part}"]`, HTMLElement, this.#root), text);
    }
    this.#figure.show(
      this.#shown.design,
      { ...this.#shown.board, cells: nodes[id].cells ?? "" },
      { changed: lastMove(nodes, id) },
    );
    this.#followCode();
  }
}
