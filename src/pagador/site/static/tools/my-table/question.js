/** One question, with a button for each answer. */

import { drawHand, fetchCards } from "../../shared/cards.js";
import { listing } from "../../shared/formats.js";
import { element, fill, text } from "../../shared/page.js";
import { answerOf, inOrder, questionOf } from "./wording.js";

/** @import { OpenLine, Start } from "../shared/prices.js" */

const words = text.tool;

fetchCards();

/**
 * @param {Start} start
 * @param {OpenLine} question
 * @param {{ number: number, count: number, given: string | null | undefined }} place `given` is
 *   the answer that it has already
 */
export function drawQuestion(
  start,
  { line, readings, others, unpriced },
  { number, count, given },
) {
  const { ask, why, how, cards } = questionOf(start, line);
  /** @type {(value: string | null, label: string) => HTMLElement} */
  const button = (value, label) => {
    const state = { "aria-current": value === given && "true", "data-line": line };
    return element("button", { type: "button", value: value ?? "", ...state }, label);
  };
  /** @param {string[]} values */
  const buttons = (values) => inOrder(line, values).map((it) => button(it, answerOf(line, it)));
  /** @type {(label: string, open: boolean, ...parts: Node[]) => HTMLElement} */
  const fold = (label, open, ...parts) =>
    element("details", { open }, element("summary", {}, label), ...parts);

  const heading = element(
    "div",
    {},
    element("p", { class: "eyebrow" }, fill(words.count, { number, count })),
    element("h2", { tabindex: -1 }, ask),
  );
  const source = start.chosen.includes(line) ? words.chosen : words.unknown;
  const beyond = unpriced.length && listing(inOrder(line, unpriced));
  const more = element("div", { class: "options" }, ...buttons(others));
  return [
    element("header", {}, heading, ...(cards ? [drawHand(cards.map((card) => card || null))] : [])),
    why && element("p", { class: "small" }, why),
    element("div", { class: "options" }, ...buttons(readings), button(null, words.dont_know)),
    start.id && element("p", { id: "source", class: "small muted" }, source),
    beyond && element("p", { class: "small muted" }, fill(words.unpriced, { values: beyond })),
    others.length && fold(words.other_answer, others.includes(given ?? ""), more),
    how && fold(words.how, false, element("p", { class: "small" }, how)),
  ].filter((part) => part instanceof Node);
}
