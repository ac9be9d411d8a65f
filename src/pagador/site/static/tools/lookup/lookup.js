/** "What do I do with this hand?": cards tapped in, and the value of each play. */

import { money } from "../../shared/formats.js";
import { announce, element, fill, find, text } from "../../shared/page.js";
import { rehearse } from "../../shared/paint.js";
import { Adviser, judge, ranked } from "../shared/advice.js";
import { dataFile, withData } from "../shared/data.js";
import { showFelt, spoken } from "../shared/felt.js";
import { blackjackChance, cardValue, dealerHand, EMPTY, questionFor } from "../shared/hand.js";
import { chartSays, gapSays } from "../shared/verdict.js";
import { ANY_UPCARD, inShoe, readEntry } from "./entry.js";

/**
 * @import { Question } from "../shared/round.js"
 * @import { Entry, Reading } from "./entry.js"
 */

// The hand outlives a reload and a change of rulebook, for as long as the tab does.
const KEPT = "pagador.lookup";
const words = text.tool;
const form = find("#entry", HTMLFormElement);
const declaration = find("#declared", HTMLFieldSetElement);
const split = find("#split", HTMLInputElement);
const full = find("#full", HTMLInputElement);
const doubled = find("#doubled", HTMLInputElement);
const answer = find("#answer", HTMLElement);
const notes = find("#notes", HTMLElement);

/** @returns {Entry} */
const blank = () => ({
  cards: [],
  upcard: "",
  declared: "",
  split: false,
  full: false,
  doubled: false,
});

/** @type {Adviser} */
let adviser;
let entry = blank();

/** @param {string} id */
const keysOf = (id) => find(id, HTMLFieldSetElement).querySelectorAll("button");

/**
 * Why there is no play to show, if there is none.
 * @type {(reading: Reading, question: Question) => string | undefined}
 */
function obstacle({ hand, declares }, { plays }) {
  const { cards, upcard } = entry;
  if (cards.length < 2) return words.need_cards;
  if (cards.some((card, at) => !inShoe(adviser.game, card, [upcard, ...cards.slice(0, at)]))) {
    return words.not_in_shoe;
  }
  if (adviser.game.over.includes(hand.state) && hand.cards.length === cards.length)
    return words.ended.bonus;
  if (declares && !hand.declared && cards.length > 2) return words.need_declaration;
  if (hand.cards.length < cards.length) return fill(words.too_many, { count: hand.cards.length });
  if (!plays.length) return words.ended[hand.ending ?? "other"];
  return upcard ? undefined : words.need_upcard;
}

/** @type {(values: Record<string, number>, chartPlay: string) => HTMLElement[]} */
function drawValues(values, chartPlay) {
  const tiles = ranked(values, chartPlay).map((play) =>
    element(
      "div",
      { "data-play": play },
      element("dt", {}, text.plays[play]),
      element("dd", {}, (values[play] > 0 ? "+" : "") + money(100 * values[play])),
    ),
  );
  const caption = `${fill(words.caption, { hundred: money(100) })}:`;
  return [element("p", { class: "caption" }, caption), element("dl", {}, ...tiles)];
}

/** @param {Question} question */
function showAdvice(question) {
  const { game } = adviser;
  const { hand, upcard, plays } = question;
  const peeked = !(
    hand.cards.length === 2 &&
    (plays.includes("E") || (game.earlySurrender && plays.includes("R")))
  );
  const advice = adviser.advise(question, peeked);
  const judgement = judge(advice, advice.play, text.nearTie);
  const remark = judgement.kind === "near" ? `${text.verdict.near.title}. ` : "";
  const reasons = `${chartSays(advice, upcard)} ${advice.values ? gapSays(judgement) : text.verdict.unvalued}`;
  answer.replaceChildren(
    element("h2", {}, fill(words.best, { play: text.verdict.plays[judgement.ahead] })),
    ...(advice.values ? drawValues(advice.values, advice.play) : []),
    element("p", {}, element("b", {}, remark), reasons),
  );
  const caveats = [
    peeked &&
      game.peeks[cardValue(upcard) - 1] &&
      blackjackChance(game, upcard, []) > 0 &&
      words.given_peek,
    hand.split && text.verdict.as_unsplit,
    Object.keys(text.bonuses).length && text.verdict.averaged,
  ];
  notes.textContent = caveats.filter(Boolean).join(" ");
}

/** @param {Reading} reading */
function showControls({ splittable, declares, resplits, doubles, draws }) {
  const { game } = adviser;
  // Marked, not disabled, so that a key keeps the keyboard's focus when it ends the hand.
  for (const key of keysOf("#yours")) {
    key.ariaDisabled = String(!draws || !inShoe(game, key.value, [entry.upcard, ...entry.cards]));
  }
  for (const key of keysOf("#dealers")) {
    key.ariaPressed = String(key.value === entry.upcard[0]);
    key.ariaDisabled = String(!inShoe(game, key.value, entry.cards));
  }
  declaration.disabled = !declares;
  for (const radio of declaration.querySelectorAll("input")) {
    radio.checked = radio.value === entry.declared;
  }
  split.disabled = !splittable;
  split.checked = entry.split && splittable;
  doubled.disabled = !doubles;
  doubled.checked = entry.doubled && doubles;
  full.checked = entry.full;
  full.parentElement?.toggleAttribute("hidden", !resplits);
}

/** Draw everything anew, and return what a screen reader should be told. */
function show() {
  const { game } = adviser;
  const { cards, upcard } = entry;
  const reading = readEntry(game, entry);
  const { hand, room } = reading;
  // Cards that the game would not have dealt stay on the felt, where they add up to nothing.
  const shown = hand.cards.length < cards.length ? { ...hand, ...EMPTY, cards } : hand;
  const position = { dealer: dealerHand(game, upcard ? [upcard] : []), hands: [shown] };
  showFelt(position);
  showControls(reading);
  notes.textContent = "";
  const question = questionFor(game, hand, upcard || ANY_UPCARD, room);
  const waiting = obstacle(reading, question);
  if (waiting) answer.replaceChildren(element("p", { class: "muted" }, waiting));
  else showAdvice(question);
  const said = [...answer.querySelectorAll("h2, p, dt, dd")].map((each) => each.textContent);
  return [spoken(position), ...said].join(" ");
}

function changed() {
  announce(show());
  try {
    sessionStorage.setItem(KEPT, JSON.stringify(entry));
  } catch {
    // Without storage the hand still holds on this page.
  }
}

/** @param {HTMLButtonElement} key */
function press(key) {
  const { cards } = entry;
  if (key.closest("#yours")) cards.push(key.value + "SHCD"[cards.length % 4]);
  else if (key.closest("#dealers")) entry.upcard = `${key.value}D`;
  else if (key.id === "undo") cards.pop();
  else entry = blank();
  if (cards.length < 2) Object.assign(entry, { declared: "", full: false, doubled: false });
  if (!cards.length) entry.split = false;
}

form.addEventListener("click", ({ target }) => {
  const key = target instanceof Element && target.closest("button");
  if (!key || key.ariaDisabled === "true") return;
  press(key);
  changed();
});
form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  Object.assign(entry, { [target.name]: target.type === "radio" ? target.value : target.checked });
  changed();
});

withData([dataFile("game"), dataFile("values")], (table, values) => {
  adviser = new Adviser(table, values);
  entry = { ...blank(), cards: ["9S", "7H"], upcard: "KD" };
  show();
  rehearse(answer, ...answer.childNodes);
  entry = blank();
  try {
    entry = { ...entry, ...JSON.parse(sessionStorage.getItem(KEPT) ?? "{}") };
    // Another rulebook's deck may have had tens that this one lacks.
    entry.cards = entry.cards.map((card) => (card in adviser.game.kinds ? card : `K${card[1]}`));
  } catch {
    // Nothing was kept.
  }
  show();
});
