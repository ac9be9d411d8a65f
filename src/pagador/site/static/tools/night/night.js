/** The night's form: what was typed, its address, and the worker that adds it up. */

import { fetchData } from "../../shared/data.js";
import { number } from "../../shared/formats.js";
import { announce, element, fill, find, text } from "../../shared/page.js";
import { painted, redraw } from "../../shared/paint.js";
import { nameOf, rulebook } from "../../shared/rulebook.js";
import { showDoubts } from "../shared/about.js";
import { readQuery, showBadAddress, writeQuery } from "../shared/addresses.js";
import { dataFile, withData } from "../shared/data.js";
import { readNumber } from "./amounts.js";
import { chanceSays, drawNights, roughMoney } from "./night-view.js";

/**
 * @import { Outcomes, Plan } from "./convolution.js"
 * @import { Night } from "./night-figures.js"
 */

const LIMITS = { bet: { most: 1e8 }, rounds: { most: 5000, whole: true }, budget: { most: 1e10 } };
const words = text.tool;
const form = find("#plan", HTMLFormElement);
const other = find("#other", HTMLSelectElement);
const output = find("#nights", HTMLElement);

/** @type {Worker | undefined} */
let worker;
/** Whether the worker is busy, or has failed. Either way the next plan needs a new one. */
let addingUp = false;
/** @type {Plan | null} */
let latest = null;

/** @type {(field: string, message: string) => void} */
function setFault(field, message) {
  find(`#${field}`, HTMLInputElement).ariaInvalid = String(Boolean(message));
  find(`#${field}-fault`, HTMLElement).textContent = message;
}

/**
 * A field's number, or null. Only a budget may be left empty, so only it has no words for that.
 * @param {keyof typeof LIMITS} field
 */
function readField(field) {
  const read = readNumber(find(`#${field}`, HTMLInputElement).value, words.typing, LIMITS[field]);
  const message = words.fields[field][read] ?? "";
  setFault(field, fill(message, { most: number(LIMITS[field].most) }));
  return typeof read === "number" ? read : null;
}

function firstFault() {
  return [...form.querySelectorAll("input")].find((input) => input.ariaInvalid === "true");
}

/** @returns {Plan | null} */
function readPlan() {
  const [bet, rounds, budget] = [readField("bet"), readField("rounds"), readField("budget")];
  if (bet !== null && budget !== null && budget < bet) setFault("budget", words.small_budget);
  return bet === null || rounds === null || firstFault() ? null : { bet, rounds, budget };
}

/** @param {string} message */
function showInstead(message) {
  output.replaceChildren(element("p", { class: "notice small" }, message));
}

/** @type {(ids: string[], nights: (Night | null)[], plan: Plan) => void} */
function show(ids, nights, plan) {
  const columns = nights.flatMap((night, at) =>
    night ? [{ id: ids[at], name: nameOf(ids[at]), night }] : [],
  );
  if (columns.length < ids.length) return showInstead(words.too_fine);
  redraw(output, drawNights(columns, plan));
  const summaries = columns.map(({ name, night: { mean, chances } }) =>
    fill(words.spoken, { name, loss: roughMoney(-mean), behind: chanceSays(chances.behind) }),
  );
  announce(summaries.join(" "));
}

/**
 * @param {string[]} ids
 * @param {Plan} plan
 * @param {Outcomes[]} files
 */
function addUp(ids, plan, files) {
  /** @param {() => void} draw */
  function finish(draw) {
    setBusy(false);
    draw();
  }
  showDoubts(files[1] ? other.value : null);
  worker ??= new Worker(new URL("night-worker.js", import.meta.url), { type: "module" });
  addingUp = true;
  worker.onmessage = ({ data }) => {
    addingUp = false;
    finish(() => show(ids, data, plan));
  };
  worker.onerror = () => finish(() => showInstead(words.failed));
  worker.postMessage({ tables: files, plan });
}

/** @param {boolean} busy */
function setBusy(busy) {
  output.ariaBusy = String(busy);
  find("#working", HTMLElement).textContent = busy ? words.working : "";
}

async function calculate() {
  if (addingUp) {
    worker?.terminate();
    [worker, addingUp] = [undefined, false];
  }
  const plan = readPlan();
  latest = plan;
  setBusy(plan !== null);
  if (!plan) return output.replaceChildren();
  const ids = [rulebook(), other.value].filter(Boolean);
  await painted(); // "working" is shown first
  const loading = Promise.all(ids.map((id) => fetchData(dataFile("outcomes", id))));
  const files = await loading.catch(() => null);
  if (latest !== plan) return;
  if (files) return addUp(ids, plan, files);
  setBusy(false);
  showInstead(fill(words.not_loaded, { name: nameOf(other.value) }));
}

function change() {
  showBadAddress([]);
  calculate();
  if (!latest) return;
  const { bet, rounds, budget } = latest;
  writeQuery(Object.entries({ bet, rounds, budget: budget ?? "", other: other.value }));
}

/** Set the form from the address. A field that makes no sense is then faulted as if typed. */
function readAddress() {
  const faults = [];
  for (const [name, value] of readQuery()) {
    if (Object.hasOwn(LIMITS, name)) {
      const plain = /^\d{1,12}(\.\d{1,2})?$/.test(value);
      const shown = plain ? number(Number(value), value.includes(".") ? 2 : 0) : value;
      find(`#${name}`, HTMLInputElement).value = shown;
    } else if (name === "other" && [...other.options].some((option) => option.value === value)) {
      other.value = value;
    } else if (name !== "other" || value !== rulebook()) faults.push(`${name}=${value}`);
  }
  showBadAddress(faults);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  change();
  const faulty = firstFault();
  if (faulty) faulty.focus();
  else output.scrollIntoView();
});
form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement || target === other) change();
});

withData([dataFile("outcomes")], () => {
  readAddress();
  calculate();
});
