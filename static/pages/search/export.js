// Saves the simulations of plain MCTS as figures, which the server draws.

/** @import { SearchRequest } from "../../lib/search_link.js" */
import { ApiError, call } from "../../lib/api.js";
import { zipped } from "../../lib/archive.js";
import { find } from "../../lib/dom.js";
import { save } from "../../lib/download.js";

/**
 * @param {() => number | null} simulationOnShow from 1; null at the result, which saves them all
 * @returns {(question: SearchRequest | null) => void} null where there is nothing to export
 */
export function attachExport(simulationOnShow) {
  const button = find("#export", HTMLButtonElement);
  const report = find("#export-report", HTMLElement);
  /** @type {SearchRequest | null} */
  let asked = null;

  /** @param {string} text */
  function say(text) {
    report.textContent = text;
    report.hidden = !text;
  }

  button.addEventListener("click", async () => {
    if (!asked) return;
    const { game, request } = asked;
    const body = { ...request, simulation: simulationOnShow() ?? "all" };
    try {
      /** @type {{files: {name: string, media_type: string, text: string}[], warnings: string[]}} */
      const reply = await call(`/games/${game}/search/export`, body);
      const files = reply.files.map(
        ({ name, media_type, text }) => new File([text], name, { type: media_type }),
      );
      const downloads = files.length > 1 ? await zipped(files, `${game}-simulations`) : files;
      for (const file of downloads) save(file);
      say([`Saved ${downloads.map(({ name }) => name).join(", ")}.`, ...reply.warnings].join(" "));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      say(error.message);
    }
  });

  return (question) => {
    asked = question;
    button.hidden = !question;
    say("");
  };
}
