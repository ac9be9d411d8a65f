/** The screens of "my table": where to start, a question, and the result. */

import { announce, element, fill, find, text } from "../../shared/page.js";
import { afterPaint, redraw, rehearse } from "../../shared/paint.js";
import { nameOf } from "../../shared/rulebook.js";
import { useCurrencyOf } from "../shared/about.js";
import { queryOf, toolUrl } from "../shared/addresses.js";
import { queryPairs } from "../shared/answers.js";
import { differences } from "../shared/prices.js";
import { showCard } from "./card.js";
import { rangeSentence, showMeter } from "./meter.js";
import { drawQuestion } from "./question.js";
import { answerOf, pricedRules, questionOf, titleOf } from "./wording.js";

/**
 * @import { Table } from "../shared/answers.js"
 * @import { OpenLine } from "../shared/prices.js"
 * @import { Survey } from "../shared/survey.js"
 */

const words = text.tool;
const tool = find("#my-table", HTMLElement);
const card = find("#card", HTMLElement);

/** @param {"start" | "question" | "result"} screen */
function turnTo(screen) {
  for (const part of document.querySelectorAll("[data-screens]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-screens")?.includes(screen));
  }
}

/** Put the new screen under the reader's eyes, and the keyboard's focus on its heading. */
export function attend() {
  find("[data-screens]:not([hidden]) h2", HTMLElement, tool).focus({ preventScroll: true });
  tool.scrollIntoView();
}

export function showStart() {
  turnTo("start");
}

/** @type {(survey: Survey, table: Table) => void} */
function showProgress(survey, { answers }) {
  const range = survey.range(answers);
  useCurrencyOf(survey.start.id);
  showMeter(range, survey.firstRange, survey.start.id);
  announce(rangeSentence(range));
  const items = Object.entries(answers).map(([line, value]) => {
    const title = titleOf(survey.start, line);
    const label = fill(words.change_label, { title });
    return element(
      "li",
      {},
      element("span", {}, element("b", {}, title), value ? answerOf(line, value) : words.dont_know),
      element("button", { type: "button", "data-change": line, "aria-label": label }, words.change),
    );
  });
  redraw(find("#answers ul", HTMLElement), items);
  find("#answers", HTMLElement).hidden = !items.length;
}

/** @type {(survey: Survey, table: Table, question: OpenLine, left: number) => void} */
export function showQuestion(survey, table, question, left) {
  const answered = Object.keys(table.answers);
  const number = answered.indexOf(question.line) + 1 || answered.length + 1;
  const place = { number, count: answered.length + left, given: table.answers[question.line] };
  turnTo("question");
  showProgress(survey, table);
  find("#question", HTMLElement).replaceChildren(...drawQuestion(survey.start, question, place));
}

/** @param {Survey} survey whose first question may be the next screen */
export function rehearseQuestion(survey) {
  const place = { number: 1, count: 1, given: undefined };
  const parts = survey
    .open({})
    .slice(0, 1)
    .flatMap((it) => drawQuestion(survey.start, it, place));
  rehearse(tool, element("b", { class: "figure" }, rangeSentence(survey.firstRange)), ...parts);
}

/** @type {(survey: Survey, table: Table, pending: OpenLine[]) => string} */
function resultSays({ start }, { answers }, pending) {
  const foreseen = start.questions.every(
    ({ line, others }) => !others.includes(answers[line] ?? ""),
  );
  const unasked = pricedRules(start).filter(
    (line) => !start.questions.some((it) => it.line === line),
  );
  return [
    !start.questions.length && fill(words.nothing_to_ask, { name: nameOf(start.id) }),
    pending.length ? words.partial : words.whole,
    !foreseen && words.unforeseen,
    unasked.some((line) => start.assumed.includes(line)) && words.still_assumed,
    unasked.some((line) => start.chosen.includes(line)) && words.still_chosen,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(survey: Survey, table: Table) => void} */
export function showResult(survey, table) {
  const { start } = survey;
  const pending = survey.open(table.answers);
  turnTo("result");
  showProgress(survey, table);
  find("#result h2", HTMLElement).textContent = pending.length ? words.so_far : words.done;
  find("#result-says", HTMLElement).textContent = resultSays(survey, table, pending);
  const items = pending.map(({ line }) =>
    element(
      "li",
      {},
      element("span", {}, questionOf(start, line).ask),
      element("button", { type: "button", "data-change": line }, words.answer),
    ),
  );
  find("#pending", HTMLElement).replaceChildren(...items);
  const query = queryOf(queryPairs(table));
  find("#practise", HTMLAnchorElement).href = toolUrl("drill") + query;
  find("#pocket-card", HTMLAnchorElement).href = toolUrl("pocket_card") + query;
  const calculator = find("#what-if", HTMLAnchorElement);
  const changes = differences(start.setting, survey.setting(table.answers));
  calculator.href = toolUrl("calculator") + queryOf([["rulebook", start.id], ...changes]);
  calculator.hidden = !start.id || changes.some(([line]) => start.bonuses.includes(line));
  card.ariaBusy = "true";
  afterPaint(() => {
    showCard(survey, table.answers);
    card.ariaBusy = "false";
    if (location.hash === "#card") card.scrollIntoView();
  });
}
