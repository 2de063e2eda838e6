// The /lab/chess page: searches without each technique, and matches that go on while it is open.

import { BoardFigure, loadDesign } from "../../components/board/index.js";
/** @import { Board } from "../../components/board/index.js" */
/** @import { Pass } from "../../components/game_search/index.js" */
/** @import { Match, Means } from "./worth.js" */
import { PassesView } from "../../components/game_search/index.js";
import { ApiError, call } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { counted } from "../../lib/numbers.js";
import { fillRow } from "./technique_rows.js";
import { commonDepth, gamesIn, matchText, reachOnAverage, reachOnPosition } from "./worth.js";

const COMPILING_PAUSE_MS = 2000;
/** A tab that is left open must not keep a server busy for good. */
const GAMES_PER_PRESS = 50;
const NO_GAMES = { wins: 0, draws: 0, losses: 0, moves: [], elo: null };

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const table = find("#techniques", HTMLTableElement);
const rows = [...table.tBodies[0].rows];
const switches = [...table.querySelectorAll("input")];
const position = find("#position", HTMLInputElement);
const onPosition = find("#on-position", HTMLInputElement);
/** @type {{depth: number, without: Record<string, Means>}} */
const shipped = JSON.parse(table.dataset.shipped ?? "");
const caption = find("figcaption", HTMLElement);
const figure = new BoardFigure(find("#board", HTMLCanvasElement));
const passesView = new PassesView(find(".passes tbody", HTMLElement), figure, caption);
const design = await loadDesign("chess");
const playLabel = part("play").textContent;

// Both maps go by the names of the techniques that are off, with commas between.
/** @type {Map<string, {passes: Pass[], board: Board}>} */
let searches = new Map();
/** @type {Map<string, Match>} */
const matches = new Map(
  rows.flatMap(({ dataset }) =>
    dataset.match ? [[dataset.off ?? "", JSON.parse(dataset.match)]] : [],
  ),
);
let measured = "";
let measuring = new AbortController();
/** @type {AbortController | null} */
let playing = null;

const namesOff = () => switches.filter(({ checked }) => !checked).map(({ name }) => name);
const chosen = () => namesOff().join();

function draw() {
  const [whole, count] = [searches.get("")?.passes, namesOff().length];
  part("several").hidden = count < 2;
  part("several").dataset.off = chosen();
  for (const row of rows) {
    const off = row.dataset.off ?? "";
    const reach = onPosition.checked
      ? reachOnPosition(searches.get(off)?.passes, whole, Number(table.dataset.nodes))
      : reachOnAverage(shipped.without[off], shipped.without[""]);
    fillRow(row, reach, matches.get(off));
    row.ariaCurrent = off === chosen() ? "true" : null;
  }
  const depth = onPosition.checked ? whole && commonDepth(whole) : shipped.depth;
  part("nodes-heading").textContent = depth ? `Nodes to depth ${depth}` : "Nodes";
  part("summary").textContent = count
    ? `${counted(count, "technique")} off. ${matchText(matches.get(chosen()) ?? NO_GAMES)}`
    : "Turn a technique off, and play what is left against the whole engine.";
  part("play").ariaDisabled = String(!count);
  part("play").textContent = playing ? "Stop" : playLabel;
}

/**
 * @param {"search" | "match"} route
 * @param {string} off
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function ask(route, off, request, signal) {
  const body = { ...request, off: off.split(",").filter(Boolean) };
  for (;;) {
    const reply = await call(`/games/chess/techniques/${route}`, body, signal);
    part("status").textContent = reply.ready
      ? (reply.warnings ?? []).join(" ")
      : "The server is compiling its chess engine. That is needed once, and takes a minute or so.";
    if (reply.ready) return reply;
    if (route === "search") figure.show(design, reply.board, { numbered: true });
    await new Promise((resume) => setTimeout(resume, COMPILING_PAUSE_MS));
    signal.throwIfAborted();
  }
}

/**
 * @param {AbortSignal} signal
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
async function attempt(signal, work) {
  part("fault").hidden = true;
  try {
    await work(signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    part("fault").textContent = error.message;
    part("fault").hidden = false;
  }
}

/** One request at a time, so that a class can share a server. */
function measure() {
  stopPlaying();
  measuring.abort();
  measuring = new AbortController();
  if (measured !== position.value.trim()) {
    [measured, searches] = [position.value.trim(), new Map()];
    find(".passes tbody", HTMLElement).replaceChildren();
    draw();
  }
  return attempt(measuring.signal, async (signal) => {
    const others = onPosition.checked ? ["", ...switches.map(({ name }) => name)] : [];
    for (const off of new Set([chosen(), ...others])) {
      const search =
        searches.get(off) ?? (await ask("search", off, { position: measured || null }, signal));
      searches.set(off, search);
      if (off === chosen()) passesView.show(design, search, Number(table.dataset.winScore));
      draw();
    }
  });
}

async function play() {
  const [off, own] = [chosen(), new AbortController()];
  playing = own;
  draw();
  await attempt(own.signal, async (signal) => {
    /** @type {Match} */
    let match = matches.get(off) ?? NO_GAMES;
    for (const last = gamesIn(match) + GAMES_PER_PRESS; gamesIn(match) < last; ) {
      const { wins, draws, losses, moves } = match;
      const reply = await ask("match", off, { wins, draws, losses, moves }, signal);
      const side = gamesIn(match) % 2 ? "Black" : "White";
      caption.textContent = `Game ${gamesIn(match) + 1}: your engine has ${side}.`;
      figure.show(design, reply.board, { numbered: true });
      match = reply;
      keep(off, match);
      draw();
    }
  });
  if (playing === own) stopPlaying();
}

function stopPlaying() {
  playing?.abort();
  playing = null;
  draw();
}

/**
 * The games go with the entry of the tab's history, so a reload keeps them.
 * @param {string} off
 * @param {Match} match
 */
function keep(off, match) {
  const isLonger = gamesIn(match) > gamesIn(matches.get(off) ?? NO_GAMES);
  matches.set(off, match);
  if (isLonger) writeAddress();
}

function writeAddress() {
  const query = new URLSearchParams(chosen() ? { off: chosen() } : {});
  if (position.value !== position.defaultValue) query.set("position", position.value);
  if (onPosition.checked) query.set("on", "position");
  const address = query.size ? `?${query}` : location.pathname;
  history.replaceState({ version: 1, matches: [...matches] }, "", address);
}

function openAddress() {
  const query = new URLSearchParams(location.search);
  const off = query.get("off")?.split(",") ?? [];
  for (const each of switches) each.checked = !off.includes(each.name);
  position.value = query.get("position") ?? position.defaultValue;
  onPosition.checked = query.get("on") === "position";
  find("#on-average", HTMLInputElement).checked = !onPosition.checked;
  for (const [names, match] of history.state?.matches ?? []) matches.set(names, match);
  measure();
}

function change() {
  writeAddress();
  measure();
}

table.addEventListener("change", change);
part("source").addEventListener("change", change);
part("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  onPosition.checked = true;
  change();
});
part("play").addEventListener("click", () => (playing ? stopPlaying() : chosen() && play()));
openAddress();
