// The canvas and its camera. However often it is asked, it paints once a screen refresh.

/** @import { Point, Size } from "./camera.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Moment } from "./render.js" */
import { find } from "../../lib/dom.js";
import { blend, Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { RADIUS } from "./metrics.js";
import { Minimap } from "./minimap.js";
import { Pen } from "./pen.js";
import { paint } from "./render.js";

const LEGIBLE_SCALE = 0.6;
const LEGIBLE_BOARDS = 0.4;
const ZOOM_STEP = 1.6;
const MAX_GLIDING_NODES = 1000;

/**
 * How much of a movement is done, from 0 to 1.
 * @param {{start: number, duration: number}} movement
 */
const progress = ({ start, duration }) =>
  duration ? Math.min(1, (performance.now() - start) / duration) : 1;

/**
 * A subtree grows out of its root, so at first all of it is on screen, and must be drawn.
 * @param {Layout} from
 * @param {Layout} to
 */
const canGlide = (from, to) =>
  from === to || to.rows.reduce((sum, row) => sum + row.length, 0) <= MAX_GLIDING_NODES;

export class Stage {
  /** @type {Camera | null} Where it will be once it has stopped gliding. */
  camera = null;
  /** Follow the selected node instead of the search, for a page that asks about it. */
  followsSelection = false;
  /** @type {Moment | null} */
  #moment = null;
  #following = true;
  /** @type {number | null} The zoom that the user chose, if any. */
  #chosenScale = null;
  #travel = { start: 0, duration: 0 };
  /** @type {{from: Camera, start: number, duration: number} | null} */
  #glide = null;
  /** @type {number[]} The nodes last brought into view, which a change of size must keep there. */
  #revealed = [];
  #queued = false;
  #stillness = matchMedia("(prefers-reduced-motion: reduce)");
  #followButton;
  #overlays;
  #minimap;
  #pen;
  #onMove;

  /**
   * @param {HTMLElement} root the viewer
   * @param {{onTap: (point: Point, camera: Camera) => void, onMove: () => void}} listeners
   */
  constructor(root, { onTap, onMove }) {
    this.element = find(".viewer-stage", HTMLElement, root);
    this.#onMove = onMove;
    const canvas = find("canvas", HTMLCanvasElement, this.element);
    this.#pen = new Pen(canvas);
    this.#minimap = new Minimap(find(".viewer-minimap", HTMLElement, root), (across, down) =>
      this.#steer(this.camera?.centredOn(across, down)),
    );
    watchGestures(canvas, {
      tap: (point) => this.camera && onTap(point, this.camera),
      hover: (point) => canvas.classList.toggle("over-node", this.#isTarget(point)),
      pan: (dx, dy) => this.#steer(this.camera?.panned(dx, dy)),
      zoom: (factor, about) => this.#zoom(factor, about),
      wantsWheel: () =>
        !!this.camera && (!this.camera.showsAll || this.camera.scale < LEGIBLE_SCALE),
    });
    const button = (/** @type {string} */ name) =>
      find(`[data-zoom="${name}"]`, HTMLButtonElement, root);
    for (const [name, factor] of Object.entries({ in: ZOOM_STEP, out: 1 / ZOOM_STEP, fit: 0 })) {
      button(name).addEventListener("click", () => this.#zoom(factor));
    }
    this.#overlays = [...find(".viewer-zoom", HTMLElement, root).children];
    this.#followButton = button("follow");
    this.#followButton.addEventListener("click", () => this.#followAgain());
    new ResizeObserver(() => {
      this.#minimap.forget();
      const carried = this.camera?.carriedTo(this.camera.layout, this.size());
      this.#aim(this.#followed(carried)?.framing(this.#revealed));
    }).observe(this.element);
    document.addEventListener("themechange", () => {
      this.#pen.forgetPalette();
      this.#minimap.forget();
      this.#repaint();
    });
  }

  /** @returns {Size} */
  size() {
    const magnify = Number(getComputedStyle(this.element).getPropertyValue("--magnify")) || 1;
    return { width: this.element.clientWidth, height: this.element.clientHeight, magnify };
  }

  /** Forget where the user has been looking. */
  reset() {
    this.camera = null;
    this.#following = true;
    this.#chosenScale = null;
  }

  /**
   * @param {Moment} moment
   * @param {Layout} layout
   * @param {{time: number, anchor: number, show: number[]}} motion `time` is in milliseconds; the
   *   anchor stays still if the layout changes; `show` lists nodes to bring into view
   */
  draw(moment, layout, { time, anchor, show }) {
    const before = this.#moment;
    const sameTree = before?.scene === moment.scene;
    const stepped = !sameTree || before.frame !== moment.frame;
    const duration = this.#stillness.matches || !sameTree ? 0 : time;
    this.#moment = moment;
    this.#travel = { start: performance.now(), duration: stepped ? duration : 0 };

    const from = this.camera;
    let camera = from ?? new Camera(layout, this.size());
    if (camera.layout !== layout) {
      camera = camera.carriedTo(layout, camera.size, sameTree ? anchor : undefined);
    }
    if (stepped || camera !== from) camera = this.#followed(camera) ?? camera;
    if (show.length || stepped || moment.selected === null) this.#revealed = show;
    this.#aim(camera.framing(show));
    if (from && duration && canGlide(from.layout, layout)) {
      this.#glide = { from, start: performance.now(), duration };
    }
  }

  /**
   * Whether an element lies over any of these nodes.
   * @param {number[]} ids
   * @param {Element} overlay
   */
  isCovered(ids, overlay) {
    const { camera } = this;
    if (!camera || !ids.length) return false;
    const origin = this.element.getBoundingClientRect();
    const { left, right, top, bottom, width } = overlay.getBoundingClientRect();
    const reach = (RADIUS + 4) * camera.scale;
    return ids.some((id) => {
      const point = camera.locate(id);
      const [x, y] = [origin.left + point.x, origin.top + point.y];
      const meets = x > left - reach && x < right + reach && y > top - reach && y < bottom + reach;
      // A control beneath the picture hides nothing that the picture's own edge does not.
      return meets && width > 0 && top < origin.bottom;
    });
  }

  /**
   * The minimap and the buttons give way to the nodes that a sentence names.
   * @param {Moment} moment
   */
  #clearOverlays({ scene, frame, story }) {
    const step = frame < scene.frames.last ? scene.frames.step(frame) : undefined;
    const named = [step?.node ?? [], step?.child ?? [], [...(story?.roles.keys() ?? [])]].flat();
    const covering = this.#overlays.filter((overlay) => this.isCovered(named, overlay));
    for (const overlay of this.#overlays) {
      overlay.classList.toggle("in-the-way", covering.includes(overlay));
    }
  }

  /** @param {Point} point */
  #isTarget(point) {
    const { camera } = this;
    return (camera?.nodeAt(point) ?? camera?.foldAt(point) ?? camera?.edgeAt(point)) != null;
  }

  /** The node that the search is at; none before it starts or once it is over. */
  #current() {
    if (!this.#moment) return null;
    const { scene, frame, selected } = this.#moment;
    if (this.followsSelection && selected !== null) return selected;
    return frame < scene.frames.last ? (scene.frames.step(frame)?.node ?? null) : null;
  }

  /** @param {Camera | undefined} camera */
  #followed(camera) {
    if (!camera || !this.#following) return camera;
    return camera.following(this.#current() ?? this.#resting(camera), this.#chosenScale);
  }

  /**
   * Where to look when a game's search is too wide for its boards to be read: the chosen move.
   * @param {Camera} camera
   */
  #resting({ layout, size }) {
    if (!this.#moment?.frame || this.#chosenScale !== null) return null;
    const { drawBoard, principal_variation } = this.#moment.scene.search;
    const cramped = drawBoard && new Camera(layout, size).scale < LEGIBLE_BOARDS;
    return (cramped && principal_variation?.[1]) || null;
  }

  #followAgain() {
    this.#following = true;
    this.#chosenScale = null;
    this.#aim(this.#followed(this.camera ?? undefined));
  }

  /**
   * @param {number} factor
   * @param {Point} [about] by default, the node that the search is at
   */
  #zoom(factor, about) {
    const camera = this.camera?.zoomed(factor, about);
    if (!camera) return;
    this.#chosenScale = camera.showsAll ? 0 : camera.scale;
    this.#aim(about ? camera : this.#followed(camera));
  }

  /**
   * The user moves the camera, so the search must stop moving it.
   * @param {Camera | undefined} camera
   */
  #steer(camera) {
    if (!camera || camera.showsAll) return;
    this.#following = false;
    this.#revealed = [];
    this.#aim(camera);
  }

  /** @param {Camera | undefined} camera */
  #aim(camera) {
    if (!camera) return;
    this.camera = camera;
    this.#glide = null;
    this.element.classList.toggle("zoomed", !camera.showsAll);
    this.#followButton.ariaDisabled = String(this.#following && this.#chosenScale === null);
    this.#repaint();
  }

  #repaint() {
    if (this.#queued) return;
    this.#queued = true;
    requestAnimationFrame(() => {
      this.#queued = false;
      if (!this.#moment || !this.camera) return;
      const travel = progress(this.#travel);
      const glided = this.#glide ? progress(this.#glide) : 1;
      const camera =
        this.#glide && glided < 1 ? blend(this.#glide.from, this.camera, glided) : this.camera;
      paint(this.#pen, { ...this.#moment, camera, travel });
      this.#minimap.update(this.camera, this.#current());
      this.#clearOverlays(this.#moment);
      this.#onMove();
      if (Math.min(travel, glided) < 1) this.#repaint();
    });
  }
}
