/** Keeping out of a tap the work that would hold up its answer on a slow phone. */

import { element } from "./page.js";

/**
 * Do something once the tap's own answer is on the screen.
 * @param {() => void} work
 * @returns {() => void} what calls it off
 */
export function afterPaint(work) {
  let timer = 0;
  const frame = requestAnimationFrame(() => {
    timer = setTimeout(work);
  });
  return () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  };
}

/** @returns {Promise<void>} */
export const painted = () => new Promise(afterPaint);

/**
 * Lay out, unseen, copies of what a tap is going to show. That loads their fonts and styles now.
 * @param {Element} place whose styles they will have
 * @param {Node[]} coming
 */
export function rehearse(place, ...coming) {
  const unseen = element("div", { class: "rehearsal" }, ...coming.map((it) => it.cloneNode(true)));
  afterPaint(() => {
    place.appendChild(unseen).getBoundingClientRect();
    unseen.remove();
  });
}

/**
 * Give an element these children, keeping every node that is the same already. A change of rules
 * alters a few cells, and only those are then styled and laid out again.
 * @param {Node} parent
 * @param {Node[]} children
 */
export function redraw(parent, children) {
  const drawn = [...parent.childNodes];
  for (const extra of drawn.slice(children.length)) extra.remove();
  for (const [at, fresh] of children.entries()) {
    const old = drawn[at];
    if (!old) parent.appendChild(fresh);
    else if (old.isEqualNode(fresh)) continue;
    else if (old.cloneNode().isEqualNode(fresh.cloneNode())) redraw(old, [...fresh.childNodes]);
    else old.replaceWith(fresh);
  }
}
