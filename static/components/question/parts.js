// A question, its blanks and its verdict, as elements.

import { siteUrl } from "../../lib/api.js";
import { element } from "../../lib/dom.js";

/**
 * @typedef {{name: string, type: string, prompt: string, choices: string[]}} Blank
 * @typedef {{paragraphs: string[], table: string[][], svg: string | null, blanks: Blank[]}} Question
 *
 * @typedef {object} MarkedBlank
 * @property {string} name
 * @property {string} prompt
 * @property {string} expected
 * @property {boolean} right
 * @property {boolean} follows
 * @property {number} credit
 * @property {string | null} fault
 *
 * @typedef {object} Marks
 * @property {boolean} correct
 * @property {number} score
 * @property {MarkedBlank[]} blanks
 * @property {{text: string}[]} slips
 * @property {string[]} working
 * @property {string | null} [studio_path]
 */

const LEAST_SCALE = 0.5;
/** Ids stay apart where several questions share a page. */
let blanksMade = 0;

/** @param {Question} question */
export function questionParts({ paragraphs, table, svg }) {
  return [
    ...paragraphs.map((text) => element("p", {}, text)),
    ...(table.length ? [dataTable(table)] : []),
    ...(svg ? [figure(svg)] : []),
  ];
}

/** @param {string[][]} table */
function dataTable([headings, ...rows]) {
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map((row) => element("tr", {}, ...row.map((text) => element("td", {}, text))));
  const scroller = { class: "data-table", role: "group", "aria-label": "Data", tabindex: "0" };
  return element("div", scroller, element("table", {}, head, ...body));
}

/** @param {string} svg */
function figure(svg) {
  const alt = new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("desc");
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const image = element("img", { src, alt: alt?.textContent ?? "The tree" });
  const region = { class: "question-figure", role: "group", "aria-label": "Figure", tabindex: "0" };
  const scroller = element("div", region, image);
  const hint = element("small", { hidden: "" }, "The tree scrolls sideways.");
  // On a phone a wide tree scrolls, since shrunk to fit its numbers could not be read.
  image.addEventListener("load", () => {
    image.style.minWidth = `${image.naturalWidth * LEAST_SCALE}px`;
    image.style.minHeight = `${image.naturalHeight * LEAST_SCALE}px`;
    hint.hidden = scroller.scrollWidth <= scroller.clientWidth;
  });
  return element("div", { class: "question-picture" }, scroller, hint);
}

/**
 * A number goes in a text field, since a phone's number pad has no minus and no slash.
 * @param {Blank} blank
 */
export function blankRow({ name, type, prompt, choices }) {
  const id = `blank-${blanksMade++}`;
  const shared = { id, "data-name": name, "aria-describedby": `${id}-result` };
  const typing = { type: "text", maxlength: "2000", spellcheck: "false", autocapitalize: "off" };
  const options = ["", ...choices].map((value) => element("option", { value }, value || "Choose…"));
  const field =
    type === "choice"
      ? element("select", shared, ...options)
      : element("input", { ...shared, ...typing });
  const result = element("small", { id: `${id}-result` });
  const row = element(
    "div",
    { class: "blank", "data-type": type },
    element("label", { for: id }, prompt),
    field,
    result,
  );
  /** @param {MarkedBlank | undefined} marked undefined until it is checked */
  function showResult(marked) {
    field.setAttribute("aria-invalid", `${marked?.right === false}`);
    result.textContent = marked ? resultText(marked) : "";
  }
  return { name, row, field, showResult };
}

/** @param {MarkedBlank} marked */
function resultText({ right, follows, credit }) {
  if (right) return "✓ Right";
  if (follows) return "Follows from an earlier slip";
  return credit ? "Partly right" : "✗ Not right";
}

/**
 * The key is folded away, so that a student can first try again.
 * @param {Marks} marks
 */
export function verdictParts({ correct, score, blanks, slips, working, studio_path }) {
  const right = blanks.filter((blank) => blank.right).length;
  const key = blanks.map(({ prompt, expected }) => `${prompt}: ${expected}`);
  const list = (/** @type {string[]} */ lines) =>
    lines.length ? element("ul", {}, ...lines.map((line) => element("li", {}, line))) : "";
  const credit = `With partial credit, this earns ${Math.floor(score * 100 + 1e-9)}% of the points.`;
  const studio = studio_path
    ? element("a", { href: siteUrl(studio_path) }, "Step through this tree")
    : "";
  const summary = element("summary", {}, "The worked answer");
  return [
    element("h3", {}, correct ? "All correct" : `${right} of ${blanks.length} right`),
    ...(blanks.some((blank) => blank.credit && !blank.right) ? [element("p", {}, credit)] : []),
    ...slips.map(({ text }) => element("p", { class: "notice" }, text)),
    element("details", {}, summary, list(working), list(key), studio),
  ];
}
