// Draws the nodes and edges of one frame in full detail. labels.js writes round them.

/** @import { Point } from "./camera.js" */
/** @import { NodeState } from "./frames.js" */
/** @import { Pen, Style } from "./pen.js" */
/** @import { View } from "./render.js" */
import { between, eased } from "./camera.js";
import { Labels } from "./labels.js";
import {
  BOARD_HALF,
  EDGE_LABEL_AT,
  FOLD,
  FONT,
  LEAF_HALF,
  labelParts,
  leafHalfWidth,
  PILL_BELOW,
  RADIUS,
} from "./metrics.js";
import { edgeLabel, GREEK, leafLabel, sizeLabel, valueLabel } from "./notation.js";
import { decider } from "./working.js";

/** Below this zoom, text is too small to be worth drawing. */
const TEXT_FROM = 0.24;
/** And below this, all but the values. */
const SMALL_PRINT_FROM = 0.36;
const SMALLEST_MARK = 0.09;

export class Painter {
  /**
   * @param {Pen} pen
   * @param {View} view
   */
  constructor(pen, view) {
    this.pen = pen;
    this.view = view;
    this.nodes = view.scene.search.nodes;
    this.scale = Math.max(view.camera.scale, SMALLEST_MARK);
    this.hasText = view.camera.scale >= TEXT_FROM;
    this.hasSmallPrint = view.camera.scale >= SMALL_PRINT_FROM;
    // Without a trace, the window that a node was given is not known.
    this.windowsOnEdges = view.notation === "edges" && view.scene.frames.last > 0;
    this.finished = view.frame === view.scene.frames.last;
    this.step = this.finished ? undefined : view.scene.frames.step(view.frame);
    this.rising = this.step?.event === "update" ? this.step.child : undefined;
    this.labels = new Labels(this);
  }

  /** @param {number} id */
  state(id) {
    const { scene, frame, travel } = this.view;
    // A node learns of its child's value only when the value arrives.
    const waits = this.rising !== undefined && travel < 1 && id === this.step?.node;
    return scene.frames.state(id, waits ? frame - 1 : frame);
  }

  /** @param {number} id */
  isPrincipal(id) {
    return this.finished && this.view.scene.principal.has(id);
  }

  /**
   * The ends of the edge that leads to a node.
   * @param {number} id
   * @returns {[Point, Point]}
   */
  edgeEnds(id) {
    const { parent, type } = this.nodes[id];
    const from = this.view.camera.locate(parent ?? id);
    const to = this.view.camera.locate(id);
    from.y += (RADIUS - 2) * this.scale;
    to.y -= (type === "leaf" ? LEAF_HALF : RADIUS - 2) * this.scale;
    return [from, to];
  }

  /** @param {number} id */
  edgeStyle(id) {
    const { phase, cut } = this.state(id);
    /** @type {Style & {width: number}} */
    let style = { stroke: phase === "done" ? "ink-soft" : "line-strong", width: 1.4 };
    if (phase === "skipped") style = { stroke: cut ? "cut" : "line", width: 1.4, dashed: !!cut };
    if (this.isPrincipal(id)) style = { stroke: "ink", width: 4.5 };
    if (phase === "open" || id === this.rising || id === this.step?.node) {
      style = { stroke: "active", width: 3.5 };
    }
    const lit = this.view.story?.edges.get(id);
    if (lit) style = { stroke: lit, width: 5.5 };
    else if (this.view.story && this.isPrincipal(id)) style = { stroke: "ink-soft", width: 1.4 };
    if (cut && id === this.view.selected) style.width = 3;
    const width = style.width * Math.max(this.scale, 0.55);
    return { ...style, width, dashed: style.dashed && this.hasText };
  }

  /**
   * @param {number} id
   * @param {number} next the node drawn after it
   */
  edgeMarks(id, next) {
    const { pen } = this;
    const ends = this.edgeEnds(id);
    const label = this.view.scene.search.drawBoard ? "" : edgeLabel(this.nodes[id]);
    const { cut } = this.state(id);
    if (label && this.hasSmallPrint) {
      pen.at(between(...ends, EDGE_LABEL_AT), this.scale, () => pen.note(label, "ink-soft"));
    }
    if (!cut) return;
    pen.at(between(...ends, label ? 0.36 : 0.6), this.scale, () => {
      const style = { stroke: "cut", width: 3 };
      pen.line({ x: -6, y: -6 }, { x: 6, y: 6 }, style);
      pen.line({ x: -6, y: 6 }, { x: 6, y: -6 }, style);
      // One letter serves a run of cut siblings, on the side where no cross is in its way.
      if (this.nodes[next]?.parent === this.nodes[id].parent && this.state(next).cut) return;
      pen.text(GREEK[cut], 17, -4, { size: FONT.letter, colour: "cut", weight: 700 });
    });
  }

  /** @param {number} id */
  node(id) {
    if (this.view.scene.search.drawBoard && this.hasText) return this.board(id);
    const { pen } = this;
    const node = this.nodes[id];
    const state = this.state(id);
    const isLeaf = node.type === "leaf";
    const kind = node.averages ? "chance" : node.type;
    const faded = state.phase === "skipped";
    const text = isLeaf ? leafLabel(node, state) : "";
    const half = isLeaf ? leafHalfWidth(text) : RADIUS;

    /** @type {Style} */
    const style = { stroke: kind, fill: `${kind}-fill`, width: this.isPrincipal(id) ? 3.5 : 2 };
    if (isLeaf) Object.assign(style, { stroke: "ink", fill: "surface-raised" });
    if (state.phase === "waiting") style.fill = "surface";
    if (state.phase === "waiting" && isLeaf) style.stroke = "line-strong";
    if (faded) Object.assign(style, { stroke: "line-strong", fill: "surface", width: 0.7 });
    if (!this.hasText) style.fill = faded ? "line" : style.stroke;

    const folded = this.view.camera.layout.folded.has(id);
    if (folded) this.wedge(id, state, kind);
    const role = this.view.story?.roles.get(id);
    if (role) style.stroke = role.colour;
    if (role || id === this.step?.node) {
      const colour = `${role?.colour ?? "active"}-fill`;
      const glow = { stroke: colour, fill: colour, width: isLeaf ? 14 : 20 };
      if (isLeaf) pen.box(half, LEAF_HALF, 5, glow);
      else pen.shape(kind, glow);
      style.width = 3;
    }
    if (isLeaf) pen.box(half, LEAF_HALF, 5, { ...style, dashed: state.estimated });
    else pen.shape(kind, style);

    if (this.hasText) {
      const colour = faded ? "line-strong" : "ink";
      const { inside, caption } = labelParts(node);
      const lift = { max: 7, min: -7, chance: 0, leaf: 0 }[kind];
      const chooser = this.nodes[node.parent ?? id];
      const stress = { player: decider(this.view.scene.search, node.parent), colour: chooser.type };
      pen.value(text, { size: FONT.value, colour, weight: faded ? 400 : 600 }, stress);
      pen.text(inside, 0, lift, { size: FONT.letter, colour: faded ? colour : kind, weight: 700 });
      const captionAt = { x: 0, y: isLeaf ? LEAF_HALF + 13 : -RADIUS - 10 };
      if (caption && this.hasSmallPrint) pen.at(captionAt, 1, () => pen.note(caption, colour));
      if (!isLeaf && !folded) this.labels.beside(id, state, kind);
      // A sum and the odds take the room beneath a node that averages.
      const above = -RADIUS - (caption ? 26 : 10);
      const beneath = isLeaf ? LEAF_HALF + (caption ? 28 : 12) : RADIUS + 12;
      if (!folded) this.labels.smallPrint(state, node.averages ? above : beneath);
    }
    if (id === this.view.selected) {
      pen.box(half + 5, (isLeaf ? LEAF_HALF : RADIUS) + 5, 9, { stroke: "accent", width: 2.5 });
    }
  }

  /**
   * A game's node: its position, framed and badged for the player who moves there.
   * @param {number} id
   */
  board(id) {
    const { pen } = this;
    const { scene, camera, story, selected } = this.view;
    const { type, averages } = this.nodes[id];
    const state = this.state(id);
    const kind = averages ? "chance" : type;
    const colour = type === "leaf" ? "ink-soft" : kind;
    const folded = camera.layout.folded.has(id);
    /** @type {(grow: number, style: Style) => void} */
    const frame = (grow, style) => pen.box(BOARD_HALF + grow, BOARD_HALF + grow, 4 + grow, style);

    if (folded) this.wedge(id, state, kind);
    const glow = story?.roles.get(id)?.colour ?? (id === this.step?.node ? "active" : null);
    if (glow) frame(6, { stroke: glow, fill: `${glow}-fill`, width: 1.5 });
    frame(0, { stroke: "surface", fill: "surface" });
    pen.context.globalAlpha = { skipped: 0.3, waiting: 0.55, open: 1, done: 1 }[state.phase];
    scene.search.drawBoard?.(pen, id, BOARD_HALF - 2);
    frame(0, { stroke: colour, width: this.isPrincipal(id) ? 4 : 1.5 });
    if (type !== "leaf") {
      const badge = { stroke: kind, fill: `${kind}-fill`, width: 5 };
      pen.at({ x: -BOARD_HALF, y: -BOARD_HALF }, 0.24, () => pen.shape(kind, badge));
    }
    pen.context.globalAlpha = 1;
    // At the foot of its edge: higher up, the labels of thirty moves would lie on one another.
    const move = this.hasSmallPrint ? edgeLabel(this.nodes[id]) : "";
    pen.at({ x: 0, y: -BOARD_HALF - 13 }, 1, () => pen.note(move, "ink"));

    if (scene.children[id].length) {
      if (!folded) this.labels.beside(id, state, kind);
    } else if (state.value !== null) {
      const style = { stroke: colour, fill: "surface-raised", dashed: state.estimated };
      pen.at({ x: 0, y: 42 }, PILL_BELOW, () => pen.pill(valueLabel(state), style));
      if (scene.frames.recalled.has(id))
        pen.at({ x: 0, y: 64 }, 1, () => pen.note("table", "good"));
    }
    if (!folded) this.labels.smallPrint(state, scene.children[id].length ? BOARD_HALF + 12 : 66);
    if (id === selected) frame(5, { stroke: "accent", width: 2.5 });
  }

  /**
   * A folded subtree: its value, if it has one yet, and how many nodes it hides.
   * @param {number} id
   * @param {NodeState} state
   * @param {string} kind
   */
  wedge(id, state, kind) {
    const { pen } = this;
    const { half, foot } = FOLD;
    const corners = [
      [-12, 14],
      [-half, foot],
      [half, foot],
      [12, 14],
    ].map(([x, y]) => ({ x, y }));
    const fill = state.phase === "skipped" ? "surface" : "surface-raised";
    pen.lines([corners], { stroke: "line", fill, width: 1.5 });
    if (!this.hasText) return;
    if (state.value !== null)
      pen.at({ x: 0, y: 42 }, PILL_BELOW, () => this.labels.pill(id, state, kind));
    const size = sizeLabel(this.view.scene.sizes[id]);
    pen.text(size, 0, foot - 10, { size: FONT.note, colour: "ink-soft" });
  }

  risingValue() {
    const { travel } = this.view;
    if (this.rising === undefined || travel >= 1) return;
    const [top, bottom] = this.edgeEnds(this.rising);
    const text = valueLabel(this.state(this.rising));
    this.pen.at(between(bottom, top, eased(travel)), Math.max(this.scale, 0.6), () =>
      this.pen.pill(text, { stroke: "active", fill: "active-fill" }),
    );
  }
}
