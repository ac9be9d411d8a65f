/** What must be said beside the figures of a rulebook that need not be the page's. */

import { element, fill, find, pageUrl, text } from "../../shared/page.js";
import { redraw } from "../../shared/paint.js";
import { nameOf } from "../../shared/rulebook.js";

const DOUBTS = ["chosen", "assumed", "approximate"];
const PAGES_MONEY = text.money;

/** @param {string | null} id null hides the note */
export function showDoubts(id) {
  const note = find("#other-assumptions", HTMLElement);
  const doubts = id ? DOUBTS.filter((doubt) => text.about[id][doubt]) : [];
  note.hidden = !doubts.length;
  if (!id) return;
  const href = `${pageUrl("rulebook", { id })}#${text.anchors.questions}`;
  const lead = element("b", {}, fill(text.shared.doubts, { name: nameOf(id) }));
  const said = ` ${doubts.map((doubt) => text.shared[doubt]).join(" ")} `;
  const link = element("a", { href }, text.shared.assumed_link);
  redraw(note, [lead, new Text(said), link, new Text(".")]);
}

/**
 * What follows an edge that leaves out a rule which we cannot model.
 * @type {(id: string) => (Node | string)[]}
 */
export function approximateMark(id) {
  if (!text.about[id]?.approximate) return [];
  const href = `${pageUrl("rulebook", { id })}#${text.anchors.unmodelled}`;
  return [" (", element("a", { class: "approximate", href }, text.shared.approximate_mark), ")"];
}

/** @param {string} id a table with no rulebook has the page's currency */
export function useCurrencyOf(id) {
  text.money = text.about[id]?.money ?? PAGES_MONEY;
}
