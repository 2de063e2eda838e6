// The Export panel. The server writes every file; the browser only makes PNGs.

/** @import { Display } from "./display.js" */
/** @import { Studio } from "./studio.js" */
import { ApiError, call } from "../../lib/api.js";
import { zipped } from "../../lib/archive.js";
import { element, find } from "../../lib/dom.js";
import { save } from "../../lib/download.js";
import { RasterError, rasterise } from "../../lib/raster.js";
import { suited } from "../../lib/suited_options.js";
import { withView } from "./saved_file.js";
import { isSameWork } from "./state.js";

/** @typedef {{name: string, media_type: string, text: string}} ExportedFile */

const FIGURES = ["svg", "png", "latex"];
const SHARP_ENOUGH = 2;

/**
 * @param {string[]} lines
 * @param {string} [kind] their class
 */
const paragraphs = (lines, kind = "") => lines.map((line) => element("p", { class: kind }, line));

/**
 * @param {File[]} files
 * @param {string} comparison
 */
async function asDownloads(files, comparison) {
  if (files.length === 1) return files;
  const first = files[0].name;
  const stem = comparison
    ? `compare-${comparison.replace(",", "-")}-${first.split(".").at(-1)}`
    : first.replace(/-step-\d+\.(\w+)$/, "-steps-$1");
  return zipped(files, stem);
}

/**
 * @param {ExportedFile[]} figures
 * @param {(text: string) => void} progress
 */
async function asPictures(figures, progress) {
  const files = [];
  let least = Infinity;
  for (const { name, text } of figures) {
    if (files.length % 10 === 9) progress(`Drawing ${files.length + 1} of ${figures.length}…`);
    const { png, scale } = await rasterise(text);
    files.push(new File([png], name.replace(/svg$/, "png"), { type: png.type }));
    least = Math.min(least, scale);
  }
  const blurred = "A PNG of so large a tree loses sharpness; export SVG to keep it.";
  return { files, warnings: least < SHARP_ENOUGH ? [blurred] : [] };
}

/**
 * @param {object} request the fields of /trees/export, but for the format
 * @param {string} format
 * @param {(text: string) => void} progress
 */
async function exported(request, format, progress) {
  /** @type {{files: ExportedFile[], warnings: string[]}} */
  const reply = await call("/trees/export", {
    // A saved file keeps every setting, since nothing is searched.
    ...(format === "json" ? request : suited(request)),
    format: format === "png" ? "svg" : format,
  });
  if (format === "png") {
    const { files, warnings } = await asPictures(reply.files, progress);
    return { files, warnings: [...reply.warnings, ...warnings] };
  }
  const files = reply.files.map(
    ({ name, media_type, text }) => new File([text], name, { type: media_type }),
  );
  return { files, warnings: reply.warnings };
}

/**
 * @param {File} file
 * @param {string} title of one side of a comparison, or ""
 */
function namedFor(file, title) {
  if (!title) return file;
  const name = `${title.toLowerCase().replaceAll(" ", "-")}-${file.name}`;
  return new File([file], name, { type: file.type });
}

/**
 * @param {Studio} studio
 * @param {Display} display
 */
export function attachExport(studio, display) {
  const report = find("#export-report", HTMLElement);
  const steps = find("#export-step", HTMLSelectElement);
  const progress = (/** @type {string} */ text) => report.replaceChildren(...paragraphs([text]));
  let busy = false;

  /**
   * A figure is of each search on show. The tree, blank or as a file, is the same for them all.
   * @param {object} request
   * @param {string} format
   */
  async function filesOf(request, format) {
    const { notation, kind: comparison, step, searches } = display;
    const shows = steps.value;
    if (!FIGURES.includes(format) || shows === "blank") {
      const made = await exported({ ...request, notation, step: "blank" }, format, progress);
      if (format !== "json") return made;
      const [file] = made.files;
      const text = withView(await file.text(), { notation, comparison, step });
      return { ...made, files: [new File([text], file.name, { type: file.type })] };
    }
    const files = [];
    const warnings = [];
    for (const search of searches) {
      const moment = { notation, step: shows === "current" ? (search.step ?? "last") : shows };
      const made = await exported({ ...request, ...search.options, ...moment }, format, progress);
      files.push(...made.files.map((file) => namedFor(file, search.title)));
      warnings.push(...made.warnings);
    }
    return { files, warnings: [...new Set(warnings)] };
  }

  /** @param {string} format */
  async function download(format) {
    if (!studio.shown) return progress("There is no tree to export; enter one first.");
    const { work, reply, request } = studio.shown;
    const behind =
      "The text or the options have changed since the tree on show, which is the one exported.";
    const notes = isSameWork(work, studio.work) ? [] : [behind];
    progress("Exporting…");
    try {
      const { files, warnings: all } = await filesOf(request, format);
      // The page already shows the tree's own warnings, in its own words.
      const warnings = all.filter((warning) => !reply.warnings.includes(warning));
      const downloads = await asDownloads(files, display.kind);
      for (const file of downloads) save(file);
      progress(`Saved ${downloads.map(({ name }) => name).join(", ")}.`);
      report.append(...paragraphs([...notes, ...warnings], "notice"));
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof RasterError)) throw error;
      report.replaceChildren(...paragraphs([error.message], "notice error"));
    }
  }

  for (const button of document.querySelectorAll("[data-export]")) {
    button.addEventListener("click", () => {
      // Disabling the buttons would drop the keyboard's focus, and so close the panel.
      if (busy) return;
      busy = true;
      download(button.getAttribute("data-export") ?? "").finally(() => {
        busy = false;
      });
    });
  }
  studio.addEventListener("change", () => report.replaceChildren());
}
