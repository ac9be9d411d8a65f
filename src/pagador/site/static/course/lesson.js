/** A lesson's page: its practice table, its questions, and marking it finished. */

import { announce, fill, find, text } from "../js/page.js";
import { isFinished, onProgress, setFinished } from "../js/progress.js";
import { onProvince, province } from "../js/province.js";
import { takeAnswers } from "./exercise.js";
import { dueIn } from "./mistakes.js";
import { showOneAtATime } from "./practice.js";

const finish = find("[data-finish]", HTMLButtonElement);
const lesson = finish.dataset.finish ?? "";

function showProgress() {
  const count = dueIn(province()).length;
  find("[data-review]", HTMLElement).textContent = fill(text.course.review, { count });
  finish.textContent = isFinished(lesson) ? text.course.finished : text.course.finish;
  finish.setAttribute("aria-pressed", String(isFinished(lesson)));
}

finish.addEventListener("click", () => {
  setFinished(lesson, !isFinished(lesson));
  announce(isFinished(lesson) ? text.course.finished : text.course.unfinished);
});
finish.disabled = false; // until now, a tap on it would have been lost

for (const moment of document.querySelectorAll("div.moment")) {
  takeAnswers(/** @type {HTMLElement} */ (moment), moment.id);
}
showOneAtATime(find("#practica", HTMLElement), find("#preguntas", HTMLElement));
onProgress(showProgress);
onProvince(showProgress);
