// The tree viewer: shows a search and moves through it. A page may hold any number of them.
//
//   <link rel="stylesheet" href="{{ static }}/components/viewer/viewer.css">
//   {% from "viewer.html" import tree_viewer %}
//   {{ tree_viewer("The textbook tree") }}     explain=true adds the pseudocode and number line
//
//   const viewer = new TreeViewer(find(".viewer", HTMLElement));
//   viewer.show(await call("/trees/solve", { tree: "[[3,5],[2,9]]", trace: true }));
//   viewer.play();
//
// The CSS variable --stage-height sets the height of the picture. The viewer fires "step",
// "select" (whose `detail.byEdge` tells a tap on an edge, or on nothing), "activate" (a tap on a
// node, or Enter) and "paint"; read `step` and `selected` from it. A page adds to the side panel
// with `addCard`, and lays its own controls over the picture with `overlay` (see overlay.js).

/**
 * @typedef {import("./types.js").Search} Search
 * @typedef {import("./types.js").Solved} Solved
 * @typedef {import("./types.js").Suggestion} Suggestion
 * @typedef {import("./types.js").TreeNode} TreeNode
 * @typedef {import("./types.js").Step} Step
 * @typedef {import("./types.js").CompactTrace} CompactTrace
 * @typedef {import("./types.js").Given} Given
 * @typedef {import("./types.js").Quantity} Quantity
 * @typedef {import("./types.js").Notation} Notation
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./camera.js").Point} Point
 */

export { TreeViewer } from "./viewer.js";

// For a page that words a search, or draws a tree of its own, as the viewer does.

export { unfold } from "./compact.js";
export { pathUp } from "./cuts.js";
export { Frames } from "./frames.js";
export { layOut } from "./layout.js";
export { FONT, labelParts, leafHalfWidth, textWidth } from "./metrics.js";
export { edgeLabel, roleName, shorten, typeset, valueLabel, writtenValue } from "./notation.js";
export { evenPlaces } from "./numberline.js";
export { Pen } from "./pen.js";
export { STAND_PAT } from "./pseudocode.js";
export { resultOf } from "./result.js";
