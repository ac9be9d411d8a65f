/** The calculator: a form of rule lines, kept in the address, and the price that they make. */

import { fetchData } from "../../shared/data.js";
import { listing } from "../../shared/formats.js";
import { fill, find, text } from "../../shared/page.js";
import { afterPaint } from "../../shared/paint.js";
import { rulebook } from "../../shared/rulebook.js";
import { showDoubts } from "../shared/about.js";
import { copyAddress, readQuery, showBadAddress, writeQuery } from "../shared/addresses.js";
import { dataFile, withData } from "../shared/data.js";
import { differences, Grid, Prices } from "../shared/prices.js";
import { fillForm, form, markUncomputed, readForm } from "./form.js";
import { showFault, showPrice } from "./price-view.js";

const words = text.tool;
const picker = find("#start", HTMLSelectElement);
const copy = find("#copy", HTMLButtonElement);
const startNote = find("#start-note", HTMLElement);

/** @type {Grid} */
let grid;
/** @type {Prices} */
let prices;

/** The screen leads, and the address follows it. */
function show() {
  const { start } = prices;
  const { setting, faulty } = readForm(start);
  find("#copied", HTMLElement).textContent = "";
  copy.disabled = Boolean(faulty);
  if (faulty) return showFault(faulty);
  showPrice(prices, setting);
  afterPaint(() => markUncomputed(prices, setting));
  writeQuery([["rulebook", start.id], ...differences(start.setting, setting)]);
}

/** @type {(start: import("../shared/prices.js").Start, changes?: [string, string][]) => string[]} */
function startFrom(start, changes) {
  prices = new Prices(grid, start);
  picker.value = start.id;
  const bonuses = listing(start.bonuses.map((key) => text.about[start.id].bonuses[key].name));
  startNote.textContent = bonuses && fill(words.bonuses, { bonuses });
  showDoubts(start.id);
  const faults = fillForm(start, changes);
  show();
  return faults;
}

/** @type {Map<string, string>} The lines changed since a start was asked for, which takes a while. */
const changedSince = new Map();

/** @param {HTMLInputElement | HTMLSelectElement} control */
function changed(control) {
  changedSince.set(control.name, control.value);
  showBadAddress([]);
  show();
}

picker.addEventListener("change", async () => {
  const [id, name] = [picker.value, picker.selectedOptions[0].text];
  changedSince.clear();
  const start = await fetchData(dataFile("start", id)).catch(() => null);
  if (picker.value !== id) return;
  if (start) return showBadAddress(startFrom(start, [...changedSince]));
  picker.value = prices.start.id;
  startNote.textContent = fill(words.not_loaded, { name });
});
form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) changed(target);
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", ({ target }) => {
  const input =
    target instanceof HTMLButtonElement && target.closest(".ratio")?.querySelector("input");
  if (!input) return;
  input.value = target.value;
  changed(input);
});
find("#restore", HTMLElement).addEventListener("click", () =>
  showBadAddress(startFrom(prices.start)),
);
copy.addEventListener("click", copyAddress);
// Back from a link within the page returns to an entry that was written before later changes.
addEventListener("popstate", () => prices && show());

const query = readQuery();
const asked = query.get("rulebook") ?? rulebook();
const known = text.rulebooks.includes(asked);
query.delete("rulebook");
withData([dataFile("grid"), dataFile("start", known ? asked : rulebook())], (file, start) => {
  grid = new Grid(file);
  const faults = startFrom(start, [...query]);
  showBadAddress(known ? faults : [`rulebook=${asked}`, ...faults]);
});
