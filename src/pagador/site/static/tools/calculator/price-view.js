/** The calculator's answer: the edge, its difference from the start, the chart and the command. */

import { drawChart } from "../../shared/chart.js";
import { percent, points } from "../../shared/formats.js";
import { element, fill, find, text } from "../../shared/page.js";
import { afterPaint, redraw } from "../../shared/paint.js";
import { nameOf } from "../../shared/rulebook.js";
import { approximateMark } from "../shared/about.js";
import { changedCells, differences } from "../shared/prices.js";

/**
 * @import { Prices, Setting, Start } from "../shared/prices.js"
 */

const words = text.tool;
const summary = find("#price", HTMLElement);
const detail = find("#detail", HTMLElement);

/** @type {(() => HTMLElement[]) | null} the latest change's, until it is drawn */
let pending = null;

/** @param {() => HTMLElement[]} draw */
function showDetail(draw) {
  pending = draw;
  detail.ariaBusy = "true";
  afterPaint(() => {
    if (pending) redraw(detail, pending());
    pending = null;
    detail.ariaBusy = "false";
  });
}

/** @type {(start: Start, setting: Setting, before: number, after: number) => string} */
function gapSays({ id, setting: lines }, setting, before, after) {
  const name = nameOf(id);
  if (!differences(lines, setting).length) return fill(words.unchanged, { name });
  const gap = Math.abs(after - before);
  if (gap < 5e-9) return fill(words.same, { name });
  // Enough decimals that a small difference does not read as none.
  const digits = Math.max(2, Math.ceil(-Math.log10(100 * gap)));
  const values = { name, points: points(gap, digits), edge: percent(before) };
  return fill(after > before ? words.more : words.less, values);
}

/** @param {number} count */
function cellsSay(count) {
  return fill([words.cells_none, words.cells_one][count] ?? words.cells_many, { count });
}

/** @type {(wording: string, start: Start, setting: Setting) => HTMLElement} */
function drawCommand(wording, start, setting) {
  const sets = differences(start.base.setting, setting).map(
    (change) => `--set ${change.join("=")}`,
  );
  // Each option in one piece, or a line could end between its two hyphens.
  const pieces = [`pagador edge ${start.base.id}`, ...sets];
  const code = element(
    "code",
    {},
    ...pieces.flatMap((it) => [" ", element("span", {}, it)]).slice(1),
  );
  return element("div", { class: "command small" }, element("p", {}, wording), code);
}

/** @type {(start: Start, setting: Setting) => void} */
function showUncomputed(start, setting) {
  const link = element("a", { href: "#detail" }, words.uncomputed_link);
  summary.replaceChildren(
    element("p", {}, element("b", { class: "figure" }, words.uncomputed)),
    element("p", {}, `${words.uncomputed_short} `, link),
  );
  showDetail(() => [drawCommand(words.uncomputed_why, start, setting)]);
}

/** @type {(prices: Prices, setting: Setting) => void} */
export function showPrice(prices, setting) {
  const { start } = prices;
  const [before, after] = [prices.price(start.setting), prices.price(setting)];
  if (!before || !after) return showUncomputed(start, setting);
  const changed = changedCells(before.strategy.rows, after.strategy.rows);
  const figure = element("b", { class: "figure" }, percent(Math.abs(after.edge)));
  const verb = after.edge < 0 ? words.gives : words.keeps;
  summary.replaceChildren(
    element("p", {}, `${verb} `, figure, ` ${words.of_bets}`, ...approximateMark(start.id)),
    element("p", {}, gapSays(start, setting, before.edge, after.edge)),
  );
  if (changed.length)
    summary.lastElementChild?.append(" ", element("a", { href: "#detail" }, words.to_chart));
  showDetail(() => [
    element("h2", {}, words.chart_title),
    element("p", { class: "small" }, cellsSay(changed.length)),
    drawChart(after.strategy.rows, changed),
    drawCommand(words.command, start, setting),
  ]);
}

/** @param {string} line the title of one that holds no value */
export function showFault(line) {
  summary.replaceChildren(element("p", {}, fill(words.bad_ratio_result, { line })));
  showDetail(() => []);
}
