/** The review: each mistake that is due, fetched from the lesson where it lives. */

import { element, fill, find, siteUrl, text } from "../js/page.js";
import { onProgress } from "../js/progress.js";
import { onProvince, province, showProvince } from "../js/province.js";
import { takeAnswers } from "./exercise.js";
import { dueIn, isDue, mistakes } from "./mistakes.js";
import { button } from "./practice.js";

const words = text.course;
const summary = find("#pendientes", HTMLElement);
const stage = find("#momento", HTMLElement);

let requests = 0;
let idle = false;

/**
 * A fresh copy of a moment, under a link to its lesson.
 * @param {string} url
 * @param {string} id
 */
async function fetchMoment(url, id) {
  const response = await fetch(url);
  const lesson = new DOMParser().parseFromString(await response.text(), "text/html");
  const copy = find(`[id="${id}"]`, HTMLElement, lesson);
  for (const link of copy.querySelectorAll("[href]")) {
    link.setAttribute("href", new URL(link.getAttribute("href") ?? "", url).href);
  }
  const title = fill(words.from, { title: lesson.querySelector("h1")?.textContent ?? "" });
  const origin = element("p", { class: "small" }, element("a", { href: url }, title));
  const moment = element("div", {}, origin, ...copy.children);
  showProvince(moment);
  takeAnswers(moment, id, () => stage.append(button(words.next, advance)));
  return moment;
}

async function showNext() {
  const request = ++requests;
  idle = false;
  const { lesson, moment } = dueIn(province()).find((it) => it.moment) ?? {};
  /** @type {HTMLElement[]} */
  let content = [];
  try {
    if (lesson && moment) content = [await fetchMoment(siteUrl(lesson), moment)];
  } catch {
    content = [element("p", { role: "alert" }, words.unreachable), button(words.retry, advance)];
  }
  if (request !== requests) return;
  stage.replaceChildren(...content);
  idle = !content.length;
  stage.hidden = idle;
}

async function advance() {
  await showNext();
  (idle ? summary : stage).focus();
}

function showSummary() {
  const due = dueIn(province());
  const cells = due.filter((it) => !it.moment).length;
  const waiting = mistakes().filter((it) => it.province === province() && !isDue(it));
  const elsewhere = mistakes().filter(isDue).length - due.length;

  const left = [words.none, words.left_one][due.length] ?? fill(words.left, { count: due.length });
  const lines = [element("b", {}, left)];
  if (cells) {
    const href = siteUrl("herramientas/tabla/#repaso");
    lines.push(element("a", { href }, fill(words.cells, { count: cells })));
  }
  if (waiting[0]) {
    const day = new Date(waiting[0].due);
    const date = day.toLocaleDateString(text.locale, { day: "numeric", month: "long" });
    lines.push(element("span", {}, fill(words.waiting, { count: waiting.length, date })));
  }
  if (elsewhere) lines.push(element("span", {}, fill(words.elsewhere, { count: elsewhere })));
  summary.replaceChildren(...lines.map((line) => element("p", {}, line)));
}

onProvince(() => {
  showSummary();
  showNext();
});
onProgress(() => {
  showSummary();
  if (idle) showNext();
});
