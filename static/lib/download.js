// Hands a file that a script made to the browser's downloads.

import { element } from "./dom.js";

const DOWNLOAD_START_MILLISECONDS = 60_000;

/** @param {File} file */
export function save(file) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MILLISECONDS);
}
