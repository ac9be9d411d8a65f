/** The calculator's form: a control for each rule line, and a note under each. */

import { fill, find, text } from "../../shared/page.js";
import { payoutValue } from "../shared/prices.js";
import { readRatio } from "./ratios.js";

/** @import { Prices, Setting, Start } from "../shared/prices.js" */

const words = text.tool;
export const form = find("#lines", HTMLFormElement);
const controls = [...form.querySelectorAll("select"), ...form.querySelectorAll("input")];

// Compiles the patterns now, rather than during a tap.
for (const { name } of form.querySelectorAll("input")) readRatio("1:1", words.payouts[name]);

/** @typedef {(typeof controls)[number]} Control */

/**
 * What is typed or written in an address, as the line's own value; null if it is none.
 * @type {(start: Start, control: Control, typed: string) => string | null}
 */
function valueFor(start, control, typed) {
  if (typed === start.setting[control.name]) return typed;
  if (control instanceof HTMLInputElement) {
    const reading = readRatio(typed, words.payouts[control.name]);
    return "value" in reading ? reading.value : null;
  }
  return [...control.options].some((option) => option.value === typed) ? typed : null;
}

/** @type {(control: Control, value: string) => string} */
function labelOf(control, value) {
  if (control instanceof HTMLInputElement) return typedAs(control.name, value);
  return [...control.options].find((option) => option.value === value)?.dataset.label ?? value;
}

/** @type {(line: string, payout: string) => string} */
const typedAs = (line, payout) => (payout === "lose" ? words.payouts[line].losing[0] : payout);

/** @type {(control: Control, value: string) => void} */
function put(control, value) {
  const shown = control instanceof HTMLInputElement ? typedAs(control.name, value) : value;
  if (control.value !== shown) control.value = shown;
}

/**
 * Show a start's rules with some changes, and return the changes that made no sense. A line beyond
 * the basic ones is shown only where the start or a change names it.
 * @type {(start: Start, changes?: [line: string, typed: string][]) => string[]}
 */
export function fillForm(start, changes = []) {
  const faults = [];
  for (const control of controls) put(control, start.setting[control.name]);
  for (const [line, typed] of changes) {
    const control = controls.find((each) => each.name === line);
    const value = control && valueFor(start, control, typed);
    if (value) put(control, value);
    else faults.push(`${line}=${typed}`);
  }
  for (const { name, value, parentElement } of controls) {
    const unnamed = !start.stated.includes(name) && value === start.setting[name];
    parentElement?.closest(".field")?.toggleAttribute("hidden", unnamed);
  }
  return faults;
}

/**
 * Why a typed payout cannot be read, or is likely not what was meant.
 * @param {HTMLInputElement} input
 */
function ratioWarning({ name, value }) {
  const reading = readRatio(value, words.payouts[name]);
  if ("fault" in reading) {
    const [one, other] = "readings" in reading ? reading.readings : [];
    return fill(words.ratio_faults[reading.fault], { one, other });
  }
  const [least, most] = words.payouts[name].usual;
  const paid = payoutValue(reading.value);
  return paid >= least && paid <= most ? "" : fill(words.unusual_ratio, { ratio: reading.value });
}

/** @type {(start: Start, control: Control, value: string | null) => string} */
function noteFor({ setting, assumed, chosen }, control, value) {
  const before = setting[control.name];
  if (value === before && chosen.includes(control.name)) return words.chosen;
  if (value === before) return assumed.includes(control.name) ? words.assumed : "";
  const warning = control instanceof HTMLInputElement && ratioWarning(control);
  return warning || fill(words.before, { value: labelOf(control, before) });
}

/** @type {(start: Start, control: Control, value: string | null) => void} */
function annotate(start, control, value) {
  const note = find(`#${control.name}-note`, HTMLElement);
  const wording = noteFor(start, control, value);
  if (note.textContent === wording) return; // or each tap would lay the whole form out again
  note.textContent = wording;
  note.classList.toggle("fault", value === null);
  control.ariaInvalid = String(value === null);
  control.closest(".field")?.classList.toggle("changed", value !== start.setting[control.name]);
}

/**
 * The form's rules, and the title of a line that holds no value, if one does.
 * @param {Start} start
 */
export function readForm(start) {
  const setting = { ...start.setting };
  let faulty = "";
  for (const control of controls) {
    const value = valueFor(start, control, control.value);
    annotate(start, control, value);
    if (value !== null) setting[control.name] = value;
    else faulty ||= control.labels?.[0].textContent ?? control.name;
  }
  return { setting, faulty };
}

/**
 * Say, before it is chosen, that an option leads to no computed price.
 * @type {(prices: Prices, setting: Setting) => void}
 */
export function markUncomputed(prices, setting) {
  for (const select of form.querySelectorAll("select")) {
    for (const option of select.options) {
      const label = option.dataset.label ?? "";
      const plain = option.selected || prices.game({ ...setting, [select.name]: option.value });
      const wording = plain ? label : fill(words.uncomputed_option, { label });
      if (option.text !== wording) option.text = wording;
    }
  }
}
