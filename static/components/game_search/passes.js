// The principal variation at each depth, and the board after any move of one.

/** @import { Board, BoardDesign, BoardFigure } from "../board/index.js" */
import { element } from "../../lib/dom.js";
import { grouped } from "../../lib/numbers.js";
import { scoreOf } from "./pass_text.js";

/** @import { Pass } from "./pass_text.js" */

export class PassesView {
  #rows;
  #figure;
  #caption;

  /**
   * @param {HTMLElement} rows a table's body
   * @param {BoardFigure} figure
   * @param {HTMLElement} caption
   */
  constructor(rows, figure, caption) {
    this.#rows = rows;
    this.#figure = figure;
    this.#caption = caption;
  }

  /**
   * @param {BoardDesign} design
   * @param {{board: Board, passes: Pass[]}} answer
   * @param {number} winScore
   */
  show(design, { board, passes }, winScore) {
    const showBoard = (/** @type {string} */ cells, /** @type {string} */ caption) => {
      this.#figure.show(design, { ...board, cells }, { numbered: true });
      this.#caption.textContent = caption;
    };
    const showStart = () => showBoard(board.cells, "Press a move to see where its line leads.");
    /**
     * @param {Pass} pass
     * @param {number} index
     */
    const moveButton = ({ depth, line, cells }, index) => {
      const button = element("button", { type: "button", "aria-pressed": "false" }, line[index]);
      button.addEventListener("click", () => {
        const earlier = this.#rows.querySelector('[aria-pressed="true"]');
        if (earlier) earlier.ariaPressed = "false";
        if (earlier === button) return showStart();
        button.ariaPressed = "true";
        showBoard(cells[index], `Depth ${depth}, after ${line.slice(0, index + 1).join(" ")}`);
      });
      return button;
    };
    const rows = passes.map((pass, at) => {
      const changed = at > 0 && pass.line[0] !== passes[at - 1].line[0];
      return element(
        "tr",
        changed ? { class: "changed" } : {},
        element("th", { scope: "row" }, `${pass.depth}${pass.finished ? "" : ", in part"}`),
        element("td", {}, scoreOf(pass, winScore)),
        element("td", {}, grouped(pass.nodes)),
        element("td", {}, ...pass.line.map((_, index) => moveButton(pass, index))),
      );
    });
    this.#rows.replaceChildren(...rows.reverse());
    showStart();
  }
}
