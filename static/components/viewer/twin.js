// The canvas's twin for keyboards and screen readers: an ARIA tree. It holds only the nodes near
// the selected one, so that a large tree costs no more than a small one.

/** @import { Scene } from "./scene.js" */
/** @import { TreeViewer } from "./viewer.js" */
import { element, setText } from "../../lib/dom.js";
import { describe } from "./notation.js";

const REACH = 50;
/** While the scrubber moves, nobody can read the items, and rewriting them would slow it. */
const SETTLING_TIME = 150;

/** @param {number[][]} children */
function preorder(children) {
  const order = [];
  const stack = [0];
  for (let id = stack.pop(); id !== undefined; id = stack.pop()) {
    order.push(id);
    for (const child of children[id].toReversed()) stack.push(child);
  }
  return order;
}

export class Twin {
  /** @type {number[]} */
  #order = [];
  /** Where the keyboard is. It stays there when the selection is cleared. */
  #current = 0;
  /** @type {Map<number, HTMLElement>} */
  #items = new Map();
  /** @type {number | null} */
  #marked = null;
  #timer = 0;
  #list;
  #viewer;

  /**
   * @param {HTMLElement} list
   * @param {TreeViewer} viewer
   */
  constructor(list, viewer) {
    this.#list = list;
    this.#viewer = viewer;
    list.addEventListener("keydown", (event) => this.#handleKey(event));
  }

  /**
   * The next `update` replaces the items.
   * @param {Scene} scene
   * @returns {boolean} whether one of the old items has the keyboard
   */
  load(scene) {
    this.#order = preorder(scene.children);
    this.#items.clear();
    return this.#list.contains(document.activeElement);
  }

  /** Take the keyboard back without changing the selection. */
  refocus() {
    const { selected } = this.#viewer;
    this.focus();
    this.#viewer.select(selected);
  }

  /** @param {Scene} scene */
  update(scene) {
    const { selected, step } = this.#viewer;
    const current = Math.min(selected ?? this.#current, this.#order.length - 1);
    this.#current = current;
    const isNew = !this.#items.has(current);
    if (isNew) this.#fill(scene, current);
    if (isNew || selected !== this.#marked) this.#mark(selected);
    clearTimeout(this.#timer);
    if (isNew || this.#list.contains(document.activeElement)) this.#describe(scene, step);
    else this.#timer = setTimeout(() => this.#describe(scene, step), SETTLING_TIME);
  }

  /** @param {number | null} selected */
  #mark(selected) {
    this.#marked = selected;
    for (const [id, item] of this.#items) {
      item.ariaSelected = String(id === selected);
      item.tabIndex = id === this.#current ? 0 : -1;
    }
  }

  /**
   * @param {Scene} scene
   * @param {number} step
   */
  #describe({ search, frames }, step) {
    for (const [id, item] of this.#items) {
      setText(item, describe(search.nodes[id], frames.state(id, step), search));
    }
  }

  focus() {
    this.#items.get(this.#current)?.focus({ preventScroll: true });
  }

  /**
   * @param {Scene} scene
   * @param {number} centre
   */
  #fill({ children, depths, search }, centre) {
    const place = this.#order.indexOf(centre);
    this.#items.clear();
    for (const id of this.#order.slice(Math.max(0, place - REACH), place + REACH)) {
      const { parent } = search.nodes[id];
      const siblings = parent === null ? [id] : children[parent];
      const item = element("div", {
        role: "treeitem",
        "aria-level": String(depths[id] + 1),
        "aria-setsize": String(siblings.length),
        "aria-posinset": String(siblings.indexOf(id) + 1),
      });
      if (children[id].length) item.ariaExpanded = "true";
      for (const type of ["focus", "click"]) {
        item.addEventListener(type, () => this.#viewer.select(id));
      }
      this.#items.set(id, item);
    }
    this.#list.replaceChildren(...this.#items.values());
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const { scene } = this.#viewer;
    if (!scene || event.altKey || event.ctrlKey || event.metaKey) return;
    const id = this.#current;
    const place = this.#order.indexOf(id);
    /** @type {Record<string, number | null | undefined>} */
    const targets = {
      ArrowDown: this.#order[place + 1],
      ArrowUp: this.#order[place - 1],
      ArrowRight: scene.children[id][0],
      ArrowLeft: scene.search.nodes[id].parent,
      Home: 0,
      End: this.#order.at(-1),
    };
    if (event.key === "Enter") this.#viewer.activate(id);
    else if (event.key in targets) {
      this.#viewer.select(targets[event.key] ?? id);
      this.focus();
    } else return;
    event.preventDefault();
  }
}
