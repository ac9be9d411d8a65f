/** The search page. Pagefind and its index load only once there is something to look for. */

import { element, fill, find, siteUrl, text } from "./page.js";

/** @typedef {{url: string, excerpt: string, meta: {title: string}}} Result */

const words = text.search;
const query = find("#query", HTMLInputElement);
const status = find("#search-status", HTMLElement);
const list = find("#results", HTMLElement);

/**
 * @param {string} term
 * @returns {Promise<Result[]>}
 */
async function search(term) {
  const pagefind = await import(siteUrl("pagefind/pagefind.js"));
  // In this thread, what it fetches is seen by the page and kept for offline use.
  await pagefind.options({ baseUrl: new URL(siteUrl("")).pathname, noWorker: true });
  /** @type {{results: {data: () => Promise<Result>}[]}} */
  const { results } = await pagefind.search(term);
  return Promise.all(results.map((result) => result.data()));
}

/**
 * Of the excerpt's markup only the highlights are kept.
 * @param {Result} result
 */
function drawResult({ url, excerpt, meta }) {
  const parsed = new DOMParser().parseFromString(excerpt, "text/html").body;
  const pieces = [...parsed.childNodes].map((node) =>
    node.nodeName === "MARK" ? element("mark", {}, node.textContent ?? "") : node.textContent,
  );
  return element(
    "li",
    {},
    element("h2", {}, element("a", { href: url }, meta.title)),
    element("p", {}, ...pieces.map((piece) => piece ?? "")),
  );
}

/**
 * @param {string} term
 * @param {Result[] | null} results null if the search could not run
 */
function summary(term, results) {
  if (!term) return "";
  if (!results) return words.unavailable;
  const wording = [words.none, words.one][results.length] ?? words.many;
  return fill(wording, { term, count: results.length });
}

async function update() {
  const term = query.value.trim();
  const results = term ? await search(term).catch(() => null) : [];
  if (term !== query.value.trim()) return; // the reader has typed on
  history.replaceState(null, "", term ? `?${new URLSearchParams({ q: term })}` : location.pathname);
  status.textContent = summary(term, results);
  list.replaceChildren(...(results ?? []).map(drawResult));
}

let typing = 0;
query.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(update, 200);
});
query.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  update();
});
query.value ||= new URLSearchParams(location.search).get("q") ?? "";
update();
