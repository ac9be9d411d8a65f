/** A group of questions: one at a time, with a way to each of the others. */

import { element, fill, find, text } from "../shared/page.js";
import { afterPaint } from "../shared/paint.js";
import { awaitsAnswer } from "./exercise.js";

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(label, onClick) {
  const made = element("button", { type: "button" }, label);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * @param {Element} group
 * @returns {() => void} to be called when one of its questions has been answered
 */
export function showOneAtATime(group) {
  const moments = /** @type {HTMLElement[]} */ ([...group.querySelectorAll(".moment")]);
  if (moments.length === 1) return () => {};
  find(".further", HTMLElement, group).replaceWith(...moments.slice(1));

  const linked = () => moments.findIndex((moment) => `#${moment.id}` === location.hash);
  const lastAnswered = moments.map(awaitsAnswer).lastIndexOf(false);
  let current = linked() >= 0 ? linked() : Math.max(lastAnswered, 0);

  const tabs = moments.map((moment, place) => {
    const name = fill(text.course.question, { number: place + 1, count: moments.length });
    moment.setAttribute("role", "group");
    moment.setAttribute("aria-label", name);
    const tab = button(String(place + 1), () => go(place));
    tab.setAttribute("aria-label", name);
    return tab;
  });
  const another = button(text.course.another, () => go(moments.findIndex(awaitsAnswer)));
  another.classList.add("another", "no-print");
  find(".questions-head", HTMLElement, group).append(...tabs);
  group.append(another);

  function show() {
    for (const [place, moment] of moments.entries()) {
      moment.hidden = place !== current;
      tabs[place].setAttribute("aria-current", String(place === current));
      tabs[place].classList.toggle("answered", !awaitsAnswer(moment));
    }
    another.hidden = awaitsAnswer(moments[current]) || !moments.some(awaitsAnswer);
  }

  /** @param {number} place */
  function go(place) {
    current = place;
    show();
    moments[place].focus({ preventScroll: true });
    group.scrollIntoView({ block: "nearest" });
    // So that a reload, or the way back from a link, returns to this question.
    afterPaint(() => history.replaceState(null, "", `#${moments[place].id}`));
  }

  show();
  if (linked() >= 0) group.scrollIntoView();
  addEventListener("hashchange", () => linked() >= 0 && go(linked()));
  return show;
}
