/** "I think I was paid wrongly": the reader tells a real round, and learns what it was due. */

import { ownPlace } from "../../places/own-place.js";
import { announce, element, fill, find, text } from "../../shared/page.js";
import { dataFile, withData } from "../shared/data.js";
import { showFelt, spoken } from "../shared/felt.js";
import { onPress } from "../shared/taps.js";
import { follow, SUITS } from "./account.js";
import { showRuling, summary } from "./ruling.js";
import { readSum } from "./sums.js";

/**
 * @import { Game } from "../shared/game.js"
 * @import { Paytable } from "../shared/paytables.js"
 * @import { Ask } from "./account.js"
 * @import { Sums } from "./ruling.js"
 */

// The round outlives a reload and a change of rulebook, for as long as the tab does.
const KEPT = "pagador.claim";
const words = text.tool;
const form = find("#claim", HTMLFormElement);
const question = find("#question", HTMLElement);
const options = find("#options", HTMLElement);
const undo = find("#undo", HTMLButtonElement);
const clear = find("#clear", HTMLButtonElement);
const fields = [...form.querySelectorAll("input")];
/** @param {string} name */
const field = (name) => find(`[name="${name}"]`, HTMLInputElement, form);

/** @type {{ game: Game, paytables: Paytable[] }} */
let table;
/** @typedef {{ log: string[], typed: Record<string, string> }} Account */
/** @type {Account & { cleared?: Account }} `cleared` lets "undo" bring a whole round back */
let account = { log: [], typed: {} };
/** @type {ReturnType<typeof follow>} */
let step;
/** @type {Sums | null} */
let sums = null;

/** @type {(ask: Ask) => string} */
function wordingOf({ kind }) {
  const { dealer, hands, turn } = step.position;
  const { asks } = words;
  const own = hands.length > 1 ? asks.split : asks.single;
  const rank = account.log[step.used]?.[0].replace("T", "10");
  const values = { n: (turn ?? 0) + 1, rank };
  if (kind === "yours") return fill(own.opening[hands[turn ?? 0].cards.length] ?? own.next, values);
  if (kind === "play") return fill(own.play, values);
  if (kind === "dealers") return dealer.cards.length ? asks.dealers : asks.upcard;
  return fill(asks[kind === "side_bet" ? (table.game.offer?.name ?? "") : kind], values);
}

/** @type {(ask: Ask, value: string) => HTMLElement} */
function drawOption({ kind, at }, value) {
  let label = value === "N" ? words.no : words.yes;
  if (at !== undefined) label = value.replace("T", "10");
  else if (kind === "suit") label = `${"♠♥♦♣"[SUITS.indexOf(value)]} ${text.cards.suits[value]}`;
  else if (kind === "play") label = words.plays[value];
  return element("button", { type: "button", value }, label);
}

function showRound() {
  const { game, paytables } = table;
  const placed = paytables.filter(({ rule }) => field(rule).value.trim());
  step = follow(game, placed, account.log);
  const { ask, position, used } = step;
  showFelt(position);
  question.textContent = ask ? wordingOf(ask) : words.complete;
  options.classList.toggle("ranks", ask?.at !== undefined);
  options.replaceChildren(...(ask ? ask.options.map((it) => drawOption(ask, it)) : []));
  find("#misfit", HTMLElement).hidden = used === account.log.length || ask?.kind === "suit";
}

/** @returns {Sums | null} null while one is missing or at fault */
function readSums() {
  const { offer } = table.game;
  const bet = readSum(field("bet"));
  const got = readSum(field("got"), { zero: true });
  const stakes = table.paytables.map(({ rule }) => [rule, readSum(field(rule))]);
  // Only a game whose insurance may be of any size has this field.
  const insurance = form.querySelector("#insurance-field");
  insurance?.toggleAttribute("hidden", !step.round.sideBetTaken);
  if (insurance && offer && bet && step.round.sideBetTaken) {
    stakes.push(["side_bet", readSum(field("insurance"), { most: offer.stake * bet })]);
  }
  if (!bet || got === null || stakes.some(([, stake]) => stake === null)) return null;
  return { bet, got, stakes: Object.fromEntries(stakes.filter(([, stake]) => stake)) };
}

/** @returns {string} what a screen reader should be told */
function showOutcome() {
  sums = readSums();
  const waiting = find("#waiting", HTMLElement);
  const faulty = form.querySelector(":not([hidden]) > [aria-invalid=true]");
  waiting.textContent = words.waiting[step.ask ? "round" : faulty ? "fault" : "bet"];
  waiting.hidden = Boolean(sums && !step.ask);
  find("#ruling", HTMLElement).hidden = !waiting.hidden;
  find("#copied", HTMLElement).textContent = "";
  return sums && !step.ask ? showRuling(table.game, step.round, sums) : waiting.textContent;
}

function show() {
  for (const input of fields) input.value = account.typed[input.name] ?? "";
  showRound();
  return showOutcome();
}

function keep() {
  try {
    sessionStorage.setItem(KEPT, JSON.stringify(account));
  } catch {
    // Without storage the round still holds on this page.
  }
}

/** @param {HTMLButtonElement} button */
function press(button) {
  const { log, typed, cleared } = account;
  const { used, ask } = step;
  if (button === clear)
    account = log.length ? { log: [], typed: {}, cleared: { log, typed } } : account;
  else if (button === undo && !log.length) account = cleared ?? account;
  else if (button === undo)
    account.log = log.slice(0, ask?.kind === "suit" ? used : Math.max(used - 1, 0));
  else if (ask?.kind === "suit") log[used] = log[used][0] + button.value;
  else account = { log: [...log.slice(0, used), button.value], typed };
}

const markReady = onPress(find("#telling", HTMLElement), (button) => {
  // An option is about to go, and the keyboard would start again from the top of the page.
  // Moving the focus lays the page out, so it comes before any change.
  if (options.contains(button)) question.focus({ preventScroll: true });
  press(button);
  keep();
  const outcome = show();
  markReady();
  announce(`${spoken(step.position)} ${step.ask ? "" : outcome}`);
});

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  account.typed[target.name] = target.value;
  keep();
  if (target.closest("#side-bets")) showRound();
  showOutcome();
});
form.addEventListener("change", () => announce(showOutcome()));
form.addEventListener("submit", (event) => event.preventDefault());
find("#copy", HTMLButtonElement).addEventListener("click", async () => {
  if (!sums) return;
  const said = find("#copied", HTMLElement);
  const written = summary(table.game, step.round, step.position, sums);
  try {
    await navigator.clipboard.writeText(written);
    said.textContent = words.copied;
  } catch {
    said.textContent = `${words.not_copied}\n${written}`;
  }
});

const elsewhere = document.querySelector("[data-unless-place]");
const place = ownPlace();
elsewhere?.toggleAttribute(
  "hidden",
  !place || place === elsewhere.getAttribute("data-unless-place"),
);

withData([dataFile("game")], (loaded) => {
  table = loaded;
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "");
    account = { ...kept, log: kept.log.map(String), typed: { ...kept.typed } };
  } catch {
    // Nothing was kept.
  }
  show();
  const sideBets = form.querySelector("details#side-bets");
  sideBets?.toggleAttribute(
    "open",
    table.paytables.some(({ rule }) => account.typed[rule]),
  );
});
