/** A tool's state in its address, and the addresses of the others. */

import { fill, find, siteUrl, text } from "../../shared/page.js";
import { afterPaint } from "../../shared/paint.js";

// What a messaging app, a search engine or the site's own search adds to a link.
const FOREIGN = /^(utm_|fbclid$|gclid$|igsh|q$|at$)/;
const MOST_NAMED = 5;

/** @param {string} name such as "drill"; the page is that of this page's rulebook */
export function toolUrl(name) {
  return siteUrl(text.tools[name]);
}

/** The parts of the query that are meant for the tool. */
export function readQuery() {
  return new Map([...new URLSearchParams(location.search)].filter(([key]) => !FOREIGN.test(key)));
}

/**
 * A query that stays readable: a payout keeps its colon.
 * @param {[string, string | number][]} pairs
 */
export function queryOf(pairs) {
  const query = new URLSearchParams(pairs.map(([key, value]) => [key, String(value)]));
  return pairs.length ? `?${query}`.replaceAll("%3A", ":") : "";
}

/** @type {string | null} */
let unwritten = null;

function catchUp() {
  if (unwritten === null) return;
  history.replaceState(null, "", location.pathname + unwritten + location.hash);
  unwritten = null;
}

/**
 * Changing the address takes a browser long enough to hold up a tap's answer, so that comes first.
 * @param {[string, string | number][]} pairs
 */
export function writeQuery(pairs) {
  unwritten = queryOf(pairs);
  afterPaint(catchUp);
}

/** @param {string[]} parts those of the address that made no sense; none hides the notice */
export function showBadAddress(parts) {
  const named = parts
    .slice(0, MOST_NAMED)
    .map((it) => fill(text.shared.quoted, { part: it.slice(0, 40) }));
  const notice = find("#bad-address", HTMLElement);
  notice.textContent = fill(text.shared.bad_address, { parts: named.join(", ") });
  notice.hidden = !parts.length;
}

/** Copy the page's address, and say whether that worked. */
export async function copyAddress() {
  const note = find("#copied", HTMLElement);
  catchUp();
  try {
    await navigator.clipboard.writeText(location.href.split("#")[0]);
    note.textContent = text.shared.copied;
  } catch {
    note.textContent = text.shared.not_copied;
  }
}
