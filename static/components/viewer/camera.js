// From the layout to the screen. Rows stretch to fill the height, whatever the zoom, so that a wide
// tree is never a thin strip.

/** @import { Layout } from "./layout.js" */
import { clamp } from "../../lib/numbers.js";
import { countLeading } from "../../lib/sorted.js";
import { HIDDEN } from "./layout.js";
import { FOLD, RADIUS } from "./metrics.js";

/**
 * @typedef {{width: number, height: number, magnify?: number}} Size `magnify` asks for large type
 * @typedef {{x: number, y: number}} Point
 * @typedef {Pick<Camera, "layout" | "size" | "gutter" | "scale" | "rowHeight" | "rowY" | "locate">}
 *   Lens What the painter needs of a camera.
 */

const LARGEST_FIT = 2.2;
/** A folded layout changes its width at every turn; a low ceiling keeps the zoom steady. */
const LARGEST_FOLDED_FIT = 1;
const LARGEST_ZOOM = 3;
/** The zoom at which a search is followed, unless the whole tree fits at nearly that. */
const FOLLOWING = { narrow: 0.7, wide: 0.85, nearly: 0.75 };
const NARROW = 640;
const EDGE_REACH = 14;
const ROW = { least: 104, most: 190 };
/** Above the first row and below the last, together. */
const HEADROOM = 112;
const MARGIN = 8;

/**
 * Keep a centre where the window shows no more emptiness than it must.
 * @param {number} centre
 * @param {number} low
 * @param {number} high
 * @param {number} span of the window
 */
const keepInside = (centre, low, high, span) =>
  high - low <= span ? (low + high) / 2 : clamp(centre, low + span / 2, high - span / 2);

/** @param {number} share */
export const eased = (share) => share * share * (3 - 2 * share);

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 */
export const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/**
 * @param {Point} point
 * @param {Point} from
 * @param {Point} to
 */
function distanceToLine(point, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
  const nearest = between(from, to, clamp(along, 0, 1));
  return Math.hypot(point.x - nearest.x, point.y - nearest.y);
}

/**
 * The view part of the way between two cameras. A subtree that opens grows out of its root.
 * @param {Camera} from
 * @param {Camera} to
 * @param {number} progress
 * @returns {Lens}
 */
export function blend(from, to, progress) {
  const share = eased(progress);
  const mix = (/** @type {number} */ a, /** @type {number} */ b) => a + (b - a) * share;
  return {
    ...to,
    scale: mix(from.scale, to.scale),
    rowY: (depth) => mix(from.rowY(depth), to.rowY(depth)),
    locate: (id) => between(from.locate(id), to.locate(id), share),
  };
}

/**
 * The part of a row whose edges, from their parents, reach into an upright strip of the screen.
 * @param {Lens} camera
 * @param {number[]} row
 * @param {number} left
 * @param {number} right
 * @returns {[number, number]} the first place in the row, and the one after the last
 */
export function reaching(camera, row, left, right) {
  const ends = (/** @type {number} */ id) =>
    [id, camera.layout.parents[id] ?? id].map((end) => camera.locate(end).x);
  return [
    countLeading(row, (id) => Math.max(...ends(id)) < left),
    countLeading(row, (id) => Math.min(...ends(id)) < right),
  ];
}

/** Immutable: each movement returns a new camera. */
export class Camera {
  /**
   * @param {Layout} layout
   * @param {Size} size
   * @param {{scale: number, x: number, depth: number}} [aim] by default, the whole tree
   */
  constructor(layout, size, aim = { scale: 0, x: 0, depth: 0 }) {
    this.layout = layout;
    this.size = size;
    const { magnify = 1 } = size;
    /** The strip at the left edge that names the layers. */
    this.gutter = size.width < NARROW ? 20 : 76 * magnify;
    const width = Math.max(1, size.width - this.gutter - 2 * MARGIN);
    const height = Math.max(1, size.height - 2 * MARGIN);
    const { deepest, leastRow = ROW.least } = layout;
    const tall = deepest * leastRow + HEADROOM;
    const largest = magnify * (layout.folded.size ? LARGEST_FOLDED_FIT : LARGEST_FIT);
    const fit = Math.min(largest, width / layout.width, height / tall);

    this.scale = clamp(aim.scale, fit, magnify * LARGEST_ZOOM);
    this.showsAll = this.scale <= fit * 1.001;
    const headroom = HEADROOM * Math.max(this.scale, Math.min(0.6, height / tall));
    const filling = (height - headroom) / Math.max(1, deepest);
    const loosest = ROW.most * Math.max(this.scale, 0.8);
    this.rowHeight = Math.max(leastRow * this.scale, Math.min(filling, loosest));
    const spare = headroom / 2 / this.rowHeight;
    this.x = keepInside(aim.x, 0, layout.width, width / this.scale);
    this.depth = keepInside(aim.depth, -spare, deepest + spare, height / this.rowHeight);
    this.centre = { x: (size.width + this.gutter) / 2, y: size.height / 2 };
  }

  /** @param {number} depth */
  rowY(depth) {
    return this.centre.y + (depth - this.depth) * this.rowHeight;
  }

  /**
   * A node inside a folded subtree is where that subtree's root is.
   * @param {number} id
   * @returns {Point}
   */
  locate(id) {
    const { x, depth, parents } = this.layout;
    let shown = id;
    while (depth[shown] === HIDDEN) shown = parents[shown] ?? 0;
    return { x: this.centre.x + (x[shown] - this.x) * this.scale, y: this.rowY(depth[shown]) };
  }

  /**
   * The same view of another layout or window.
   * @param {Layout} layout
   * @param {Size} size
   * @param {number} [anchor] a node of both layouts, to keep still
   */
  carriedTo(layout, size, anchor) {
    const carried = new Camera(layout, size, this.showsAll ? undefined : this);
    if (anchor === undefined) return carried;
    return carried.panned(this.locate(anchor).x - carried.locate(anchor).x, 0);
  }

  /** The part on screen, in shares of the whole picture. */
  window() {
    const { width, deepest } = this.layout;
    const halfWidth = (this.size.width - this.gutter) / 2 / this.scale;
    const halfHeight = this.size.height / 2 / this.rowHeight;
    return {
      left: (this.x - halfWidth) / width,
      right: (this.x + halfWidth) / width,
      top: (this.depth + 0.5 - halfHeight) / (deepest + 1),
      bottom: (this.depth + 0.5 + halfHeight) / (deepest + 1),
    };
  }

  /**
   * @param {number} across a share of the whole picture
   * @param {number} down
   */
  centredOn(across, down) {
    const { layout, size, scale } = this;
    const depth = down * (layout.deepest + 1) - 0.5;
    return new Camera(layout, size, { scale, x: across * layout.width, depth });
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  panned(dx, dy) {
    return new Camera(this.layout, this.size, {
      scale: this.scale,
      x: this.x - dx / this.scale,
      depth: this.depth - dy / this.rowHeight,
    });
  }

  /**
   * @param {number} factor
   * @param {Point} about the point that stays still
   */
  zoomed(factor, about = this.centre) {
    const { layout, size } = this;
    const { scale, rowHeight } = new Camera(layout, size, { ...this, scale: this.scale * factor });
    return new Camera(layout, size, {
      scale,
      x: this.x + (about.x - this.centre.x) * (1 / this.scale - 1 / scale),
      depth: this.depth + (about.y - this.centre.y) * (1 / this.rowHeight - 1 / rowHeight),
    });
  }

  /**
   * The least movement that brings a node so far inside the edges.
   * @param {number} id
   * @param {Point} room
   */
  #revealing(id, room) {
    const { x, y } = this.locate(id);
    const { width, height } = this.size;
    return this.panned(
      clamp(x, this.gutter + room.x, width - room.x) - x,
      clamp(y, room.y, height - room.y) - y,
    );
  }

  /**
   * Bring nodes into view, zooming out only if they would not fit.
   * @param {number[]} ids
   * @returns {Camera}
   */
  framing(ids) {
    if (!ids.length) return this;
    const xs = ids.map((id) => this.locate(id).x);
    const ys = ids.map((id) => this.locate(id).y);
    const margins = 4 * RADIUS * this.scale;
    const span = (/** @type {number[]} */ all) => Math.max(...all) - Math.min(...all) + margins;
    const { width, height } = this.size;
    const factor = Math.min(1, (width - this.gutter) / span(xs), height / span(ys));
    return ids.reduce((camera, id) => {
      const room = 2 * RADIUS * camera.scale;
      return camera.#revealing(id, { x: room, y: room });
    }, this.zoomed(factor));
  }

  /**
   * Keep the node that the search is at legible, and near enough the middle to show its family.
   * @param {number | null} id null shows the whole tree, unless the user has chosen a zoom
   * @param {number | null} chosenScale
   */
  following(id, chosenScale) {
    const { layout, size } = this;
    const whole = new Camera(layout, size);
    const legible = (size.magnify ?? 1) * FOLLOWING[size.width < NARROW ? "narrow" : "wide"];
    const needsZoom = id !== null && whole.scale < legible * FOLLOWING.nearly;
    const scale = chosenScale ?? (needsZoom ? legible : 0);
    const camera = new Camera(layout, size, { ...this, scale });
    if (id === null) return camera;
    const room = {
      x: 0.4 * (size.width - this.gutter),
      y: Math.min(size.height / 2, 1.4 * camera.rowHeight),
    };
    return camera.#revealing(id, room);
  }

  /**
   * The node that the edge under a point leads to.
   * @param {Point} point
   * @returns {number | null}
   */
  edgeAt(point) {
    const { rows, parents } = this.layout;
    const depth = Math.ceil(this.depth + (point.y - this.centre.y) / this.rowHeight);
    const inset = (RADIUS - 2) * this.scale;
    /** @type {number | null} */
    let found = null;
    let least = EDGE_REACH * Math.max(1, this.scale);
    const row = (depth > 0 && rows[depth]) || [];
    for (const id of row.slice(...reaching(this, row, point.x - least, point.x + least))) {
      const [from, to] = [this.locate(parents[id] ?? 0), this.locate(id)];
      from.y += inset;
      to.y -= inset;
      const distance = distanceToLine(point, from, to);
      if (distance < least) [found, least] = [id, distance];
    }
    return found;
  }

  /**
   * The folded subtree whose wedge is under a point.
   * @param {Point} point
   */
  foldAt(point) {
    const holds = (/** @type {number} */ id) => {
      const { x, y } = this.locate(id);
      const [across, down] = [(point.x - x) / this.scale, (point.y - y) / this.scale];
      return Math.abs(across) <= FOLD.half && down >= RADIUS && down <= FOLD.foot;
    };
    return [...this.layout.folded].find(holds) ?? null;
  }

  /**
   * The node under a point, with room for a fingertip.
   * @param {Point} point
   * @returns {number | null}
   */
  nodeAt(point) {
    const reach = Math.max(22, (RADIUS + 4) * this.scale);
    const depth = Math.round(this.depth + (point.y - this.centre.y) / this.rowHeight);
    const row = this.layout.rows[depth];
    if (!row || Math.abs(this.rowY(depth) - point.y) > reach) return null;
    const distance = (/** @type {number} */ id) => Math.abs(this.locate(id).x - point.x);
    const next = countLeading(row, (id) => this.locate(id).x < point.x);
    const [id] = row
      .slice(Math.max(0, next - 1), next + 1)
      .sort((a, b) => distance(a) - distance(b));
    const { left, right } = this.layout.extent(id);
    return distance(id) <= Math.max(reach, Math.min(left, right) * this.scale) ? id : null;
  }
}
