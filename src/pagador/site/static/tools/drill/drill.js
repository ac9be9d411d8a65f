/** The chart drill, its review of due cells, and the map of weak ones. */

import { drawChart } from "../../shared/chart.js";
import { element, fill, find, text } from "../../shared/page.js";
import { afterPaint, redraw } from "../../shared/paint.js";
import { dueItems, onProgress, pendingItems } from "../../shared/progress.js";
import { showFelt, spoken } from "../shared/felt.js";
import { cardValue, EMPTY } from "../shared/hand.js";
import { pickAny } from "../shared/shuffle.js";
import { ask, askToGoOn, openDrill, playChoices, playPrompt, said } from "../shared/stage.js";
import { giveVerdict } from "../shared/verdict.js";
import { pickCell } from "./cells.js";
import { withSyllabus } from "./choice.js";

/** @import { Syllabus } from "./cells.js" */

const REVIEW = `#${text.anchors.review}`;
const words = text.tool;
const map = find("#map", HTMLElement);

/**
 * How often each of this chart's cells was missed.
 * @param {Syllabus} syllabus
 * @param {{ id: string, misses: number }[]} items
 */
function missesByCell({ weights, notebook: { prefix } }, items) {
  const own = items.filter(
    ({ id }) => id.startsWith(prefix) && weights.has(id.slice(prefix.length)),
  );
  return new Map(own.map(({ id, misses }) => [id.slice(prefix.length), misses]));
}

/** @param {Syllabus} syllabus */
function showMap(syllabus) {
  const misses = missesByCell(syllabus, pendingItems());
  const chart = drawChart(syllabus.rows, [...misses.keys()]);
  for (const cell of chart.querySelectorAll("td.changed")) {
    cell.append(element("sup", {}, String(misses.get(cell.getAttribute("data-cell") ?? ""))));
  }
  const summary = misses.size ? fill(words.map_weak, { count: misses.size }) : words.map_clear;
  redraw(map, [element("p", { class: "small muted" }, summary), chart]);
}

/** @type {(syllabus: Syllabus, cell: string, note?: string) => Promise<void>} */
async function askCell(syllabus, cell, note = "") {
  const question = syllabus.question(cell);
  const value = cardValue(question.upcard);
  const dealer = { ...EMPTY, cards: [question.upcard], total: value, soft: value === 1 };
  const position = { dealer, hands: [question.hand] };
  const notes = question.barred ? `${note} ${words.full}` : note;
  showFelt(position);
  said.replaceChildren(element("p", { class: "muted" }, notes));
  const chosen = await ask(playPrompt(question), playChoices(question), [notes, spoken(position)]);
  said.replaceChildren(giveVerdict(syllabus.advise(question), question, chosen, syllabus.notebook));
  await askToGoOn(words.next, [said.textContent]);
}

/**
 * Ask the due cells until each has been answered correctly.
 * @param {Syllabus} syllabus
 */
async function review(syllabus) {
  for (let last = ""; ; ) {
    const due = [...missesByCell(syllabus, dueItems()).keys()];
    if (!due.length) break;
    last = due.length > 1 ? pickAny(due.filter((cell) => cell !== last)) : due[0];
    await askCell(syllabus, last, fill(words.reviewing, { count: due.length }));
  }
  said.replaceChildren(find("#reviewed", HTMLTemplateElement).content.cloneNode(true));
  await askToGoOn(words.go_on, [words.reviewed]);
}

/** @param {Syllabus} syllabus */
async function run(syllabus) {
  const next = (last = "") =>
    pickCell(syllabus.weights, missesByCell(syllabus, pendingItems()), last);
  const first = next(); // chosen before the tap, which then has less to wait for
  const reviewing = location.hash === REVIEW;
  await openDrill(reviewing ? words.review_welcome : words.welcome);
  if (reviewing) {
    await review(syllabus);
    history.replaceState(null, "", location.pathname + location.search);
  }
  for (let cell = first; ; cell = next(cell)) await askCell(syllabus, cell);
}

withSyllabus((syllabus) => {
  onProgress(() => afterPaint(() => showMap(syllabus)));
  addEventListener("hashchange", () => location.hash === REVIEW && run(syllabus));
  run(syllabus);
});
