/** Answering a moment or a question. The page holds the answer; this only reveals it. */

import { announce, element, find, text } from "../js/page.js";
import { record } from "../js/progress.js";
import { province } from "../js/province.js";
import { momentKey } from "./mistakes.js";

/**
 * @param {HTMLFormElement} form
 * @param {string} chosen
 */
function markOptions(form, chosen) {
  for (const input of form.querySelectorAll("input")) {
    input.disabled = true;
    const right = input.value === form.dataset.right;
    if (!right && input.value !== chosen) continue;
    const label = input.closest("label");
    label?.classList.add(right ? "right" : "wrong");
    label?.append(element("small", {}, right ? text.course.correct : text.course.yours));
  }
}

/**
 * Put the verdict and its explanation where the button was, and move the focus there.
 * @param {HTMLFormElement} form
 * @param {boolean} correct
 */
function explain(form, correct) {
  const explanation = find(".explanation", HTMLElement, form);
  const verdict = element("b", { class: "verdict" }, text.course[correct ? "right" : "wrong"]);
  explanation.firstElementChild?.prepend(verdict, " ");
  explanation.classList.add(correct ? "right" : "wrong");
  explanation.tabIndex = -1;
  find(".solution", HTMLElement, form).replaceWith(explanation);
  find("button", HTMLElement, form).remove();
  explanation.focus();
  announce(verdict.parentElement?.textContent ?? "");
}

/** @param {HTMLFormElement} form */
function askForChoice(form) {
  form.querySelector(".hint")?.remove();
  find("button", HTMLElement, form).before(element("p", { class: "hint" }, text.course.choose));
  find("input", HTMLElement, form).focus();
  announce(text.course.choose);
}

/**
 * Make a moment answerable, in whichever province's variant is showing.
 * @param {HTMLElement} moment
 * @param {string} id
 * @param {() => void} [onAnswer]
 */
export function takeAnswers(moment, id, onAnswer) {
  moment.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const chosen = new FormData(form).get("choice");
    if (typeof chosen !== "string") return askForChoice(form);
    const correct = chosen === form.dataset.right;
    form.querySelector(".hint")?.remove();
    markOptions(form, chosen);
    explain(form, correct);
    record(momentKey(province(), id), correct);
    onAnswer?.();
  });
}
