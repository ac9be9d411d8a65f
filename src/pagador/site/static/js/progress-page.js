/** The progress page: export, import and erase. */

import { number } from "./formats.js";
import { element, find, text } from "./page.js";
import { dueItems, onProgress, pendingItems } from "./progress.js";
import { parse, serialize } from "./progress-format.js";
import { erase, problem, read, save, storedText } from "./progress-store.js";

/** Far above years of use, and about all that a browser would store. */
const MAX_FILE_BYTES = 5_000_000;

const words = text.progress;
const chooser = find("#import-file", HTMLInputElement);
const confirmation = find("#erase-dialog", HTMLDialogElement);

/** @param {string} message */
function report(message) {
  find("#outcome", HTMLElement).replaceChildren(element("p", { class: "callout" }, message));
}

/**
 * @param {string} content
 * @param {string} name
 */
function download(content, name) {
  const href = `data:application/json;charset=utf-8,${encodeURIComponent(content)}`;
  element("a", { href, download: name }).click();
}

/** @param {File} file */
async function importFile(file) {
  const json = file.size > MAX_FILE_BYTES ? "" : await file.text().catch(() => "");
  const progress = parse(json);
  if (typeof progress === "string") return report(words.refused[progress]);
  save(progress);
  report(problem() ? words.imported_unsaved : words.imported);
}

/**
 * @param {string} selector
 * @param {() => void} action
 */
function onClick(selector, action) {
  find(selector, HTMLButtonElement).addEventListener("click", action);
}

onClick("#export", () => download(serialize(read()), words.file_name));
onClick("#rescue", () => download(storedText() ?? "", words.rescued_file_name));
onClick("#import", () => chooser.click());
onClick("#erase", () => confirmation.showModal());
onClick("#erase-cancel", () => confirmation.close());
onClick("#erase-confirm", () => {
  confirmation.close();
  erase();
  report(words.erased);
});
chooser.addEventListener("change", async () => {
  if (chooser.files?.length) await importFile(chooser.files[0]);
  chooser.value = "";
});

onProgress(() => {
  const due = dueItems().length;
  find("#due", HTMLElement).textContent = number(due);
  find("#waiting", HTMLElement).textContent = number(pendingItems().length - due);
  find("#unreadable", HTMLElement).hidden = problem() !== "corrupt" && problem() !== "newer";
});
