// A board game's search, shown as a tree of boards, as visit counts, or selection by selection.

export { headingOf, notesOf } from "./answer.js";
export { estimateText, percent } from "./guided_steps.js";
export { HeatMaps } from "./heat_maps.js";
/** @typedef {import("./pass_text.js").Pass} Pass */
export { PassesView } from "./passes.js";
export { SimulationsView } from "./simulations.js";
export { GameTree } from "./tree.js";
export { VisitsView } from "./visits.js";
