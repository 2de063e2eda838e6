// What is written round a node: its value, its window, its sum and its part in a cut.

import { countLeading } from "../../lib/sorted.js";
/** @import { NodeState } from "./frames.js" */
/** @import { Painter } from "./painter.js" */
import { between } from "./camera.js";
import {
  BESIDE,
  BOARD_HALF,
  EDGE_LABEL_AT,
  FONT,
  pillWidth,
  RADIUS,
  struckWidth,
  textWidth,
} from "./metrics.js";
import { edgeLabel, struckLabels, valueLabel, windowLabel } from "./notation.js";
import { spreadApart } from "./spread.js";
import { decider, sumAt } from "./working.js";

/** From the middle of a move's label to the middle of the window on the same edge. */
const WINDOW_ABOVE_LABEL = 25;
const WINDOW_SIDES = /** @type {const} */ ([
  ["alpha", "max"],
  ["beta", "min"],
]);

export class Labels {
  /** @param {Painter} painter */
  constructor(painter) {
    this.painter = painter;
    this.pen = painter.pen;
    this.view = painter.view;
    this.nodes = painter.nodes;
    this.scale = painter.scale;
    this.step = painter.step;
  }

  /**
   * The value to the left of an inner node, and its window to the right.
   * @param {number} id
   * @param {NodeState} state
   * @param {string} kind
   */
  beside(id, state, kind) {
    const { pen } = this;
    const value = valueLabel(state);
    if (value) {
      pen.at({ x: -BESIDE - pillWidth(value) / 2, y: 0 }, 1, () => {
        this.pill(id, state, kind);
        if (!state.bound) pen.text("so far", 0, 25, { size: 11, colour: "ink-soft", weight: 500 });
      });
    }
    this.#struck(state);
    if (!this.painter.hasSmallPrint) return;
    this.#sum(id);
    if (this.painter.windowsOnEdges) return;
    const live = state.phase === "open";
    const closed = this.step?.node === id && (this.step.closed || this.step.cut);
    for (const [side, owner] of WINDOW_SIDES) {
      const text = state[side];
      if (text === null) continue;
      pen.text(windowLabel(side, text), BESIDE, side === "alpha" ? -9 : 9, {
        size: FONT.window,
        colour: live ? (closed && this.view.travel === 1 ? "cut" : owner) : "ink-soft",
        weight: live ? 700 : 500,
        align: "left",
      });
    }
  }

  /**
   * The values that a node has crossed out, in a row that ends at the one it holds.
   * @param {NodeState} state
   */
  #struck(state) {
    let right = -BESIDE - pillWidth(valueLabel(state));
    for (const text of struckLabels(state).toReversed()) {
      const left = right - struckWidth(text);
      this.pen.text(text, (left + right) / 2, 0, { size: FONT.letter, colour: "ink-soft" });
      this.pen.line(
        { x: left + 5, y: 10 },
        { x: right - 5, y: -10 },
        { stroke: "cut", width: 1.5 },
      );
      right = left;
    }
  }

  /**
   * @param {number} id
   * @param {NodeState} state
   * @param {string} kind
   */
  pill(id, state, kind) {
    const fill = state.phase === "done" ? `${kind}-fill` : "surface";
    const style = { stroke: kind, fill, dashed: state.estimated };
    this.pen.pill(valueLabel(state), style, decider(this.view.scene.search, id));
  }

  /**
   * An averaging node's sum, beneath it, if it is no wider than the node and its labels.
   * @param {number} id
   */
  #sum(id) {
    const { scene, frame, camera, travel } = this.view;
    if (camera.layout.folded.has(id)) return;
    const sum = sumAt(
      scene,
      id,
      travel < 1 && this.painter.rising !== undefined ? frame - 1 : frame,
    );
    if (!sum) return;
    const text = sum.whole ? sum.terms : `${sum.terms} + …`;
    const { x, rows, depth } = camera.layout;
    const row = rows[depth[id]];
    const place = countLeading(row, (other) => x[other] < x[id]);
    const gaps = [row[place - 1], row[place + 1]].map((other) => Math.abs(x[other] - x[id]));
    const room = Math.min(2 * x[id], 2 * (camera.layout.width - x[id]), ...gaps.filter(Boolean));
    if (textWidth(text, FONT.note) * 0.9 <= room) {
      this.pen.at({ x: 0, y: RADIUS + 12 }, 1, () => this.pen.note(text, "chance"));
    }
  }

  /**
   * @param {NodeState} state
   * @param {number} y
   */
  smallPrint({ note }, y) {
    if (note && this.painter.hasSmallPrint)
      this.pen.at({ x: 0, y }, 1, () => this.pen.note(note, "chance"));
  }

  /** @param {number[]} row nodes of one depth, from the left */
  passedWindows(row) {
    const { pen, scale } = this;
    const windows = row.flatMap((id) => this.#passedWindow(id) ?? []);
    const xs = spreadApart(windows.map(({ x, half }) => ({ x, half: (half + 1) * scale })));
    for (const [place, { texts, half, y }] of windows.entries()) {
      pen.at({ x: xs[place], y }, scale, () => {
        pen.box(half, 16, 6, { stroke: "line", fill: "surface", width: 1 });
        WINDOW_SIDES.forEach(([, colour], index) => {
          pen.text(texts[index], 0, index ? 7 : -7, { size: FONT.note, colour });
        });
      });
    }
  }

  /**
   * The window that was passed down to a node. Leaves stand too close to keep theirs.
   * @param {number} id
   */
  #passedWindow(id) {
    const given = this.view.scene.frames.entry(id, this.view.frame);
    const crowded = this.nodes[id].type === "leaf" && id !== this.step?.node;
    if (crowded || !given.alpha || this.painter.state(id).phase === "waiting") return null;
    const texts = WINDOW_SIDES.map(([side]) => windowLabel(side, given[side] ?? ""));
    const half = Math.max(...texts.map((text) => textWidth(text, FONT.note))) / 2 + 3;
    const [from, to] = this.painter.edgeEnds(id);
    const aboveLabel = EDGE_LABEL_AT - (WINDOW_ABOVE_LABEL * this.scale) / (to.y - from.y);
    const root = this.view.camera.locate(0);
    const { x, y } = id
      ? between(from, to, edgeLabel(this.nodes[id]) ? aboveLabel : 0.62)
      : { x: root.x + (BESIDE + 28) * this.scale, y: root.y };
    return { texts, half, x, y };
  }

  /** Name the part that each lit node played in the selected cut. */
  roleTags() {
    const { pen, view } = this;
    const scale = Math.min(Math.max(this.scale, 0.85), 1.3 * (view.camera.size.magnify ?? 1));
    for (const [id, { tag, colour }] of view.story?.roles ?? []) {
      const { x, y } = view.camera.locate(id);
      const isLast = !view.scene.children[id].length || view.camera.layout.folded.has(id);
      const foot = view.scene.search.drawBoard && isLast ? BOARD_HALF + 30 : RADIUS;
      const drop = foot * this.scale + 11 * scale;
      pen.at({ x, y: y + drop }, scale, () => {
        pen.box(textWidth(tag, FONT.note) / 2 + 4, 10, 10, { stroke: colour, fill: colour });
        pen.text(tag, 0, 0, { size: FONT.note, colour: "surface", weight: 700 });
      });
    }
  }
}
