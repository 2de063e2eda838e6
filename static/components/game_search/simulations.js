// Monte Carlo tree search on a board game, opened: its heat maps, and each selection's sums.

/** @import { BoardDesign } from "../board/index.js" */
/** @import { Answer } from "./answer.js" */
/** @import { Method, Table } from "./guided_steps.js" */
import { element, find } from "../../lib/dom.js";
import { BoardFigure, changedCells } from "../board/index.js";
import { Transport } from "../transport/index.js";
import { guidedMethod } from "./guided.js";
import { changesOfLeader, visitsAt } from "./guided_steps.js";
import { HeatMaps } from "./heat_maps.js";
import { uctMethod } from "./uct.js";

const STEP_MILLISECONDS = 1600;

/** @param {Table} table */
const tableParts = ({ caption, headings, rows, marksFirst = true }) => [
  element("caption", {}, caption),
  element(
    "thead",
    {},
    element("tr", {}, ...headings.map((h) => element("th", { scope: "col" }, h))),
  ),
  element(
    "tbody",
    {},
    ...rows.map(([name, ...cells], index) =>
      element(
        "tr",
        marksFirst && !index ? { "aria-current": "true" } : {},
        element("th", { scope: "row" }, name),
        ...cells.map((cell) => element("td", {}, cell)),
      ),
    ),
  ),
];

export class SimulationsView {
  /** @type {{design: BoardDesign, answer: Answer, method: Method} | null} */
  #shown = null;
  /** @type {number | null} The one on show, from 1; null at the result. */
  simulation = null;
  #figure;
  #maps;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#maps = new HeatMaps(this.#part(".heat-maps"));
    this.#figure = new BoardFigure(find(".search-node canvas", HTMLCanvasElement, root));
    this.transport = new Transport(this.#part(".transport"), {
      onStep: (step) => this.#showStep(step),
      millisecondsAt: () => STEP_MILLISECONDS,
    });
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.#root);
  }

  /**
   * @param {BoardDesign} design
   * @param {Answer} answer with `guidance` or `uct`
   * @param {string[]} players
   */
  show(design, answer, players) {
    const { guidance, uct } = answer;
    const visits = answer.visits ?? [];
    const method = guidance
      ? guidedMethod(guidance, visits, players)
      : uct && uctMethod(uct, visits, players);
    if (!method) return;
    this.#shown = { design, answer, method };
    for (const code of this.#root.querySelectorAll("[data-method]")) {
      code.toggleAttribute("hidden", code.getAttribute("data-method") !== method.name);
    }
    const marks = changesOfLeader(method.simulations, method.steps);
    this.transport.load({ last: method.steps.length - 1, marks });
  }

  /** @param {number} index */
  #showStep(index) {
    if (!this.#shown) return;
    const { design, answer, method } = this.#shown;
    const { guidance, board } = answer;
    const step = method.steps[index];
    const isResult = step.kind === "choose";
    this.simulation = isResult ? null : step.simulation + 1;
    const visits = isResult ? (answer.visits ?? []) : visitsAt(method.simulations, step);
    for (const line of this.#root.querySelectorAll("[data-lit]")) {
      const isLit = line.getAttribute("data-lit") === step.kind && !line.closest("ol[hidden]");
      line.ariaCurrent = isLit ? "step" : null;
    }
    const sentence = this.#part(".guided-sentence");
    sentence.ariaLive = this.transport.playing ? "off" : "polite";
    sentence.textContent = method.sentence(step);
    const table = method.table(step);
    this.#part("table").replaceChildren(...(table ? tableParts(table) : []));

    const { name, cells = board.cells, before = cells } = method.place(step);
    const [reached, changed] = [{ ...board, cells }, changedCells(before, cells)];
    // Without priors to show, the position in hand takes their place.
    this.#part(".search-node").hidden = isResult || !guidance;
    if (!guidance) return this.#maps.showBeside(design, board, { name, cells, changed }, visits);
    this.#maps.show(design, board, guidance, visits);
    if (isResult) return;
    this.#figure.show(design, reached, { changed });
    this.#part('[data-node="name"]').textContent = name;
  }
}
