/**
 * The buttons and the words beside the felt. A tool is a loop that awaits `ask` and `pause`;
 * after `openStage` neither ever answers, which is how a loop is abandoned.
 */

import { drawTable } from "../../shared/cards.js";
import { money } from "../../shared/formats.js";
import { announce, element, fill, find, text } from "../../shared/page.js";
import { afterPaint, rehearse } from "../../shared/paint.js";
import { showFelt } from "./felt.js";
import { DECLARATIONS, EMPTY } from "./hand.js";
import { onPress } from "./taps.js";

/**
 * @import { Question } from "./round.js"
 *
 * @typedef {object} Choice
 * @property {string} value
 * @property {string} label
 * @property {string} key
 * @property {string} [hint]
 * @property {boolean} [minor] it goes in the upper row
 * @property {boolean} [disabled]
 */

const PAUSE_MS = 350;
const CLEARANCE = 8;
const VITAL = ":scope > .verdict:first-child, .slip li";
const words = text.stage;
const stage = find(".stage", HTMLElement);
const controls = find(".console", HTMLElement);
const prompt = find("#prompt", HTMLElement);
const choices = find("#choices", HTMLElement);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Where a tool puts what it has to say. */
export const said = find("#said", HTMLElement);

/** @type {((value: string) => void) | null} */
let answer = null;
let timer = 0;
let callOffDeal = () => {};
let begun = false;

const holdTaps = onPress(choices, (button) => {
  if (!answer) return;
  const resolve = answer;
  answer = null;
  if (!begun) bringIntoView(); // before anything changes, so that measuring costs no layout
  begun = true;
  // Not disabled, or the keyboard's focus would be lost while the cards are dealt.
  choices.classList.add("waiting");
  for (const each of choices.querySelectorAll("button")) each.ariaDisabled = "true";
  resolve(button.value);
});

stage.addEventListener("keydown", (event) => {
  if (event.repeat && choices.contains(document.activeElement) && event.key === "Enter") {
    event.preventDefault(); // a held key would play one round after another
  }
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const buttons = [...choices.querySelectorAll("button")];
  buttons.find((each) => each.ariaKeyShortcuts === event.key.toUpperCase())?.click();
});

function inView() {
  const { top, bottom } = stage.getBoundingClientRect();
  return top >= -1 && bottom <= innerHeight + 1;
}

/**
 * Show the stage from its top, or from as much lower as keeps the verdict and the payouts clear
 * of the buttons that float over its foot. A payout's reason and clause count too, since nothing
 * would tell the reader that they lie under the buttons.
 */
function bringIntoView() {
  let by = inView() ? 0 : stage.getBoundingClientRect().top;
  const vital = [...said.querySelectorAll(VITAL)].map((each) => each.getBoundingClientRect());
  if (vital.length) {
    const floating = getComputedStyle(controls).position === "sticky";
    const floor = innerHeight - (floating ? controls.offsetHeight : 0) - CLEARANCE;
    by = Math.min(Math.max(by, vital[vital.length - 1].bottom - floor), vital[0].top);
  }
  scrollBy({ top: by, behavior: stillness.matches ? "instant" : "smooth" });
}

/** @param {Choice} choice */
function drawChoice({ value, label, key, hint, disabled }) {
  const attributes = { type: "button", value, disabled, "aria-keyshortcuts": key };
  const button = element("button", attributes, label);
  if (hint) button.append(" ", element("small", {}, hint));
  button.append(element("kbd", { "aria-hidden": "true" }, key));
  return button;
}

/**
 * Offer some choices, and wait for one.
 * @param {string} question
 * @param {Choice[]} offered
 * @param {(string | null | undefined)[]} [news] what a screen reader is told first
 * @returns {Promise<string>}
 */
export function ask(question, offered, news = []) {
  const hadFocus = stage.contains(document.activeElement);
  const [minor, major] = [true, false].map((row) =>
    element("div", {}, ...offered.filter((each) => !!each.minor === row).map(drawChoice)),
  );
  prompt.textContent = question;
  choices.replaceChildren(minor, major);
  choices.classList.remove("waiting");
  holdTaps();
  if (begun) requestAnimationFrame(bringIntoView);
  if (news.length) announce([...news, question].filter(Boolean).join(" "));
  // Last, as it lays the page out.
  if (hadFocus) find("button:enabled", HTMLElement, major).focus({ preventScroll: true });
  return new Promise((resolve) => {
    answer = resolve;
  });
}

/** @type {(label: string, news?: (string | null | undefined)[]) => Promise<string>} */
export function askToGoOn(label, news) {
  return ask("", [{ value: "next", label, key: words.keys.next }], news);
}

/** @type {(yes: [string, string], no: [string, string]) => Choice[]} each a value and its label */
export function yesOrNo(yes, no) {
  return [
    { value: yes[0], label: yes[1], key: words.keys.yes },
    { value: no[0], label: no[1], key: words.keys.no },
  ];
}

/**
 * A hand's plays. Each keeps its place, so the thumb learns where it is.
 * @param {Question} question
 * @returns {Choice[]}
 */
export function playChoices({ plays, repertoire, totals }) {
  /** @param {string} value */
  const choice = (value) => ({ value, label: text.plays[value], key: words.keys[value] });
  const minor = ["D", "P", "R"]
    .filter((play) => repertoire.includes(play))
    .map((play) => ({ ...choice(play), minor: true, disabled: !plays.includes(play) }));
  const declarations = DECLARATIONS.map((value) => ({
    ...choice(value),
    hint: fill(words.totals, { total: totals[value] }),
  }));
  if (plays.includes(DECLARATIONS[0])) return [...minor, ...declarations];
  const major = plays.includes("E") ? ["E", "S"] : ["H", "S"];
  return [...minor, ...major.map((play) => ({ ...choice(play), disabled: !plays.includes(play) }))];
}

/** @param {Question} question */
export function playPrompt({ plays }, handNumber = 0) {
  if (plays.includes(DECLARATIONS[0])) return words.declare;
  if (!plays.includes("S")) return words.must_hit;
  return handNumber ? fill(words.split_turn, { n: handNumber }) : words.turn;
}

/**
 * The time between two cards; none for a reader who has asked for less motion.
 * @param {string} [doing] what the dealer is seen to do meanwhile
 */
export function pause(doing = "") {
  prompt.textContent = doing;
  const wait = stillness.matches ? 0 : PAUSE_MS * (doing ? 3 : 1);
  return new Promise((resolve) => {
    timer = setTimeout(resolve, wait);
  });
}

/**
 * Abandon whatever was going on, and wait at an empty table. On a phone the tap that starts is
 * also what brings the whole table into view.
 * @type {(welcome: string, label?: string) => Promise<string>}
 */
export function openStage(welcome, label = words.begin) {
  clearTimeout(timer);
  callOffDeal();
  begun = false;
  showFelt({ dealer: EMPTY, hands: [EMPTY] });
  said.replaceChildren(element("p", { class: "muted" }, welcome));
  return askToGoOn(label);
}

/**
 * The same for a drill, which deals all at once: the table comes into view a frame before its cards.
 * @param {string} welcome
 */
export async function openDrill(welcome) {
  await openStage(welcome);
  await new Promise((resolve) => {
    callOffDeal = afterPaint(() => resolve(undefined));
  });
}

const sample = { cards: ["KS", "7H"], note: fill(words.hard, { total: 17 }) };
rehearse(
  stage,
  drawTable(sample, [sample]),
  element("p", { class: "verdict" }, element("b", {}, money(-1)), element("small", {}, money(-1))),
);
