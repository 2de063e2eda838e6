// Paints one frame. Only the nodes on screen are asked for their state.

import { countLeading } from "../../lib/sorted.js";
/** @import { Lens, Point } from "./camera.js" */
/** @import { CutStory } from "./cuts.js" */
/** @import { Pen, Style } from "./pen.js" */
/** @import { Scene } from "./scene.js" */
import { reaching } from "./camera.js";
import { pathUp } from "./cuts.js";
import { shorten } from "./notation.js";
import { Painter } from "./painter.js";

/**
 * @typedef {object} Moment
 * @property {Scene} scene
 * @property {number} frame
 * @property {number | null} selected
 * @property {CutStory | null} story
 * @property {"nodes" | "edges"} notation
 *
 * @typedef {Moment & {camera: Lens, travel: number}} View `travel` is how far an update's value
 *   has come up its edge, from 0 to 1
 */

/** Below this zoom a node is a dot, and nodes closer than a few pixels are drawn as one. */
const SHAPES_FROM = 0.14;
const DOT_SPACING = 4;

/**
 * The nodes of a row that show, or whose edge does, thinned where they crowd.
 * @param {Lens} camera
 * @param {number[]} row
 */
function onScreen(camera, row) {
  const slack = 200 * camera.scale;
  const [first, end] = reaching(camera, row, -slack, camera.size.width + slack);
  const { x } = camera.layout;
  const shown = [];
  for (let index = first; index < end; ) {
    shown.push(row[index]);
    const clear = x[row[index]] + DOT_SPACING / camera.scale;
    index = Math.max(
      index + 1,
      countLeading(row, (id) => x[id] < clear),
    );
  }
  return shown;
}

/**
 * The far view: a dot for each node, with the strokes of one look drawn together.
 * @param {Painter} painter
 * @param {number[][]} rows
 */
function sketch(painter, rows) {
  const { pen, view, nodes, step } = painter;
  /** @type {Map<string, {style: Style, runs: Point[][]}>} */
  const batches = new Map();
  /** @type {(style: Style, run: Point[]) => void} */
  const add = (style, run) => {
    const look = `${style.stroke} ${style.width}`;
    if (!batches.has(look)) batches.set(look, { style, runs: [] });
    batches.get(look)?.runs.push(run);
  };
  // Thinning must not break the lines that the eye follows.
  const marked = step ? pathUp(nodes, step.node) : [...view.scene.principal];
  const ids = new Set([...rows.flat(), ...marked, ...(view.story?.edges.keys() ?? [])]);
  for (const id of ids) if (id) add(painter.edgeStyle(id), painter.edgeEnds(id));
  for (const { style, runs } of batches.values()) pen.lines(runs, style);
  for (const id of ids) {
    const { phase } = painter.state(id);
    const { type, averages } = nodes[id];
    const own = type === "leaf" ? "ink" : averages ? "chance" : type;
    const colour = { skipped: "line", waiting: "line-strong", open: "active", done: own }[phase];
    const stands = id === view.selected || id === step?.node;
    pen.dot(view.camera.locate(id), stands ? 9 : 3, stands ? "active" : colour);
  }
}

/**
 * @param {Painter} painter
 * @param {number[][]} rows
 */
function drawInFull(painter, rows) {
  const shown = rows.flat();
  const { pen, view } = painter;
  const belowRoot = shown.filter((id) => id !== 0);
  for (const id of belowRoot) pen.line(...painter.edgeEnds(id), painter.edgeStyle(id));
  if (painter.hasText) {
    for (const [index, id] of belowRoot.entries()) painter.edgeMarks(id, belowRoot[index + 1]);
  }
  for (const id of shown) pen.at(view.camera.locate(id), painter.scale, () => painter.node(id));
  if (painter.windowsOnEdges && painter.hasSmallPrint) {
    for (const row of rows) painter.labels.passedWindows(row);
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {number[]} depths
 */
function layerNames(pen, { camera, scene }, depths) {
  const { gutter, rowHeight, size } = camera;
  pen.context.clearRect(0, 0, gutter, size.height);
  if (rowHeight < 24) return;
  const sideways = gutter < 40;
  for (const depth of depths) {
    const roles = scene.layers[depth];
    const lines = roles.flatMap(({ name, colour }) =>
      name.split(/ (?=\()/).map((text) => ({ text: shorten(text, 10), colour })),
    );
    pen.at({ x: gutter / 2 + 3, y: camera.rowY(depth) }, sideways ? 1 : (size.magnify ?? 1), () => {
      if (sideways) {
        pen.context.rotate(-Math.PI / 2);
        const text = shorten(roles.map(({ name }) => name).join(" / "), Math.floor(rowHeight / 7));
        pen.text(text, 0, 0, { size: 11, colour: roles.length > 1 ? "ink" : roles[0].colour });
        return;
      }
      lines.forEach(({ text, colour }, index) => {
        const y = (index - (lines.length - 1) / 2) * 18;
        pen.text(text, 0, y, { size: text.length > 6 ? 12 : 16, colour, weight: 700 });
      });
    });
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 */
export function paint(pen, view) {
  const { camera } = view;
  const { rows } = camera.layout;
  const painter = new Painter(pen, view);
  const depths = [...view.scene.layers.keys()].filter(
    (depth) => camera.rowY(depth + 1) > 0 && camera.rowY(depth - 1) < camera.size.height,
  );
  const shown = depths.map((depth) => onScreen(camera, rows[depth] ?? []));

  pen.begin(camera.size);
  (camera.scale < SHAPES_FROM ? sketch : drawInFull)(painter, shown);
  painter.labels.roleTags();
  painter.risingValue();
  layerNames(pen, view, depths);
}
