// The /trees/search page: asks the question in its link, and opens the answer.

import { BoardFigure, loadDesign } from "../../components/board/index.js";
import {
  GameTree,
  headingOf,
  notesOf,
  PassesView,
  SimulationsView,
  VisitsView,
} from "../../components/game_search/index.js";
import { attachPresentation } from "../../components/presentation/index.js";
import { unfold } from "../../components/viewer/index.js";
/** @import { BoardDesign } from "../../components/board/index.js" */
/** @import { SearchRequest } from "../../lib/search_link.js" */
import { ApiError, call, siteUrl } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { LinkError } from "../../lib/link.js";
import { grouped } from "../../lib/numbers.js";
import { packSearchLink, readSearchLink, withTrace } from "../../lib/search_link.js";
import { Address } from "./address.js";
import { attachExport } from "./export.js";
import { pruningLink } from "./pruning_link.js";
import { showSamplingForm } from "./sampling_form.js";

/** The page asks for steps unbidden, so it does not complain where a search has none. */
const NO_STEPS = "This search makes no use of trace.";
const STOOD_IN = "Others were waiting, so the faster search behind best stood in for hard’s own.";

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const tree = new GameTree(part("tree"));
const visits = new VisitsView(part("position"));
const guided = new SimulationsView(part("guided"));
const offerExport = attachExport(() => guided.simulation);
const passes = new PassesView(
  find("#passes tbody", HTMLElement),
  new BoardFigure(find("#passes canvas", HTMLCanvasElement)),
  find("#passes figcaption", HTMLElement),
);
const back = find("#back", HTMLAnchorElement);
const pruning = find("#pruning", HTMLAnchorElement);
const address = new Address(tree.viewer);
const heading = find("h1", HTMLElement);
const [PLAIN_HEADING, PLAIN_TITLE] = [heading.textContent, document.title];
let asking = new AbortController();

/** @param {"welcome" | "working" | "tree" | "position" | "guided" | "passes"} shown */
function reveal(shown) {
  for (const id of ["welcome", "working", "tree", "position", "guided", "passes"])
    part(id).hidden = id !== shown;
  part("present").hidden = shown !== "tree";
}

/**
 * @param {string} id
 * @param {string[]} sentences
 */
function say(id, sentences) {
  part(id).textContent = sentences.join(" ");
  part(id).hidden = !sentences.length;
}

/**
 * If there are too many steps, say so at once, and wait for the result alone.
 * @param {SearchRequest} question
 * @param {AbortSignal} signal
 */
async function searchWithSteps({ game, request }, signal) {
  const route = `/games/${game}/search`;
  const { algorithms } = await call("/algorithms", undefined, signal);
  try {
    return await call(route, withTrace({ ...request, compact: true }, algorithms), signal);
  } catch (error) {
    if (!(error instanceof ApiError && error.problem.pointer === "/compact")) throw error;
    say("warnings", [error.message]);
    const reply = await call(route, { ...request, trace: false }, signal);
    return { ...reply, warnings: [error.message, ...reply.warnings] };
  }
}

/**
 * @param {SearchRequest} question
 * @param {AbortSignal} signal
 */
async function ask(question, signal) {
  const { game, route, request } = question;
  back.hidden = !question.back;
  if (question.back) back.href = question.back;
  reveal("working");
  const [reply, { games }, design] = await Promise.all([
    route === "search"
      ? searchWithSteps(question, signal)
      : call(`/games/${game}/${route}`, request, signal),
    call("/games", undefined, signal),
    loadDesign(game),
  ]);
  const other = await pruningLink(question, reply.algorithm?.name);
  signal.throwIfAborted();
  const answer = reply.compact_trace ? { ...reply, ...unfold(reply.compact_trace) } : reply;
  pruning.hidden = !other;
  if (other) Object.assign(pruning, other);
  const { players, title, has_chance } = games.find(
    (/** @type {{name: string}} */ { name }) => name === game,
  );
  heading.textContent = headingOf(answer);
  document.title = `${heading.textContent} · ${title} · Plyground`;
  say(
    "warnings",
    (answer.warnings ?? []).filter((/** @type {string} */ each) => each !== NO_STEPS),
  );
  const showSearch = () => openSearch(question, answer, design, { players, has_chance });
  if (answer.passes?.length) offerPasses(question, answer, design, showSearch);
  else showSearch();
}

/**
 * A compiled search opens at its own lines. The tree that stands in for it is a press away.
 * @param {SearchRequest} question
 * @param {any} answer
 * @param {BoardDesign} design
 * @param {() => void} showSearch
 */
function offerPasses({ request, step }, answer, design, showSearch) {
  const button = part("other-view");
  const { depth, nodes, line } = answer.passes.at(-1);
  const found = `${line[0]} led at depth ${depth}, after ${grouped(nodes)} nodes.`;
  const reached = request.thought?.depth ?? depth;
  const isRepeated = line[0] === answer.move_name && depth === reached;
  const own = `The engine’s own search ended with ${answer.move_name} at depth ${reached}`;
  const caveat = isRepeated ? [] : [`${own}; this repeat of it did not get there.`];
  const haste = request.level === "hard" ? [STOOD_IN] : [];
  const showPasses = () => {
    tree.viewer.pause();
    say("notes", [`The engine searched one ply deeper each time. ${found}`, ...haste, ...caveat]);
    reveal("passes");
    passes.show(design, answer, answer.win_score);
    button.textContent = "Show a tree";
  };
  const showTree = () => {
    showSearch();
    button.textContent = "Show each depth";
  };
  button.onclick = () => (part("passes").hidden ? showPasses() : showTree());
  button.hidden = !answer.nodes;
  if (answer.nodes && step !== undefined) showTree();
  else showPasses();
}

/**
 * @param {SearchRequest} question
 * @param {any} answer
 * @param {BoardDesign} design
 * @param {{players: string[], has_chance: boolean}} game
 */
function openSearch(question, answer, design, { players, has_chance }) {
  say("notes", notesOf(answer, players, question.request));
  const hasSimulations = answer.guidance || answer.uct;
  reveal(answer.nodes ? "tree" : hasSimulations ? "guided" : "position");
  const holder = find(answer.uct ? ".guided-side" : "#position figure", HTMLElement);
  showSamplingForm(
    question,
    answer,
    answer.visits && !answer.guidance && !has_chance ? holder : null,
  );
  offerExport(answer.uct && question.route === "search" ? question : null);
  if (answer.nodes) {
    tree.show(design, answer, players, question.step);
    address.follow(question);
  } else if (hasSimulations) guided.show(design, answer, players);
  else visits.show(design, answer);
}

async function open() {
  if (!address.open()) return;
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  tree.viewer.pause();
  guided.transport.pause();
  heading.textContent = PLAIN_HEADING;
  document.title = PLAIN_TITLE;
  back.hidden = pruning.hidden = true;
  offerExport(null);
  part("retry").hidden = part("other-view").hidden = true;
  for (const id of ["notes", "warnings", "fault"]) say(id, []);
  try {
    const question = await readSearchLink(new URL(location.href));
    if (signal.aborted) return;
    if (question) await ask(question, signal);
    else reveal("welcome");
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof LinkError || error instanceof ApiError)) throw error;
    say("fault", [error.message]);
    part("retry").hidden = !(error instanceof ApiError && error.problem.status >= 500);
    reveal("welcome");
  }
}

const driven = () => (part("tree").hidden ? null : tree.viewer);
attachPresentation(driven);
document.addEventListener("keydown", (event) =>
  (part("guided").hidden ? driven() : guided.transport)?.handleKey(event),
);
part("retry").addEventListener("click", open);
window.addEventListener("hashchange", open);
for (const example of document.querySelectorAll("[data-example]")) {
  const search = JSON.parse(example.getAttribute("data-example") ?? "");
  example.setAttribute("href", siteUrl(`/trees/search#${await packSearchLink(search)}`));
}
await open();
