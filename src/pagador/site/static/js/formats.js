/** Numbers as the reader writes them; the same as formats.py. */

import { text } from "./page.js";

/** @type {Intl.NumberFormat[]} by number of decimals; making one is slow */
const formatters = [];

/**
 * @param {number} value
 * @param {number} digits
 */
function rounded(value, digits) {
  // Fifteen figures drop the binary noise that would turn 1.005 into 1.00499….
  const scaled = Number((Math.abs(value) * 10 ** digits).toPrecision(15));
  return (Math.sign(value) * Math.round(scaled)) / 10 ** digits;
}

/** @param {number} value */
export function number(value, digits = 0) {
  formatters[digits] ??= new Intl.NumberFormat(text.locale, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  const shown = rounded(value, digits);
  return (shown < 0 ? "−" : "") + formatters[digits].format(Math.abs(shown));
}

number(0); // loads the locale's data now, rather than during the reader's first tap

/**
 * Percentage points: 0.008 is 0,80.
 * @param {number} fraction
 */
export function points(fraction, digits = 2, signed = false) {
  const shown = rounded(fraction * 100, digits);
  return (signed && shown > 0 ? "+" : "") + number(shown, digits);
}

/** @param {number} fraction */
export function percent(fraction, digits = 2) {
  return `${points(fraction, digits)}%`;
}

/** @param {number} amount */
export function money(amount) {
  const shown = rounded(amount, 2);
  const minus = shown < 0 ? "−\u2060" : ""; // joined, or a line could end on the sign
  return `${minus}$\u00a0${number(Math.abs(shown), Number.isInteger(shown) ? 0 : 2)}`;
}
