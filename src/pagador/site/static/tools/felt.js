/** Hands on the felt, drawn and spoken. */

import { cardName, drawTable } from "../js/cards.js";
import { fill, find, text } from "../js/page.js";
import { BLACKJACK, BUST } from "./hand.js";

/**
 * @import { Game, Hand } from "./hand.js"
 * @typedef {{ dealer: Hand, hands: Hand[], turn?: number | null }} Position
 * @typedef {{ label: string, cards: (string | null)[], note: string }} Seat
 */

const words = text.stage;
const felt = find("#felt", HTMLElement);

/** @type {(game: Game, hand: Hand) => string} */
function total(game, { cards, state }) {
  if (cards.length === 1 && game.soft[state]) return words.ace;
  if (game.result[state] === BLACKJACK) return words.blackjack;
  if (game.result[state] === BUST) return words.bust;
  const flexible = game.soft[state] && game.total[state] < 21;
  return fill(flexible ? words.soft : words.hard, { total: game.total[state] });
}

/** @type {(game: Game, hand: Hand, label: string, alone?: boolean) => Seat} */
function seat(game, hand, label, alone = false) {
  const notes = [
    hand.cards.length && total(game, hand),
    hand.declared && fill(words.declared, { value: hand.declared }),
    hand.doubled && words.doubled,
    hand.surrendered && words.surrendered,
    hand.split && alone && words.split,
  ];
  const cards = hand.covered ? [...hand.cards, null] : hand.cards;
  return { label, cards, note: notes.filter(Boolean).join(", ") };
}

/** @type {(game: Game, position: Position) => Seat[]} the dealer's first */
function seats(game, { dealer, hands }) {
  const alone = hands.length === 1;
  const own = hands.map((hand, at) =>
    seat(game, hand, alone ? text.cards.player : fill(words.hand, { n: at + 1 }), alone),
  );
  return [seat(game, dealer, text.cards.dealer), ...own];
}

/**
 * @param {Game} game
 * @param {Position} position
 * @param {number | "dealer"} [dealtTo] the hand whose last card has just arrived
 */
export function showFelt(game, position, dealtTo) {
  const [dealer, ...hands] = seats(game, position);
  const active = hands.length > 1 ? position.turn : null;
  const table = drawTable(
    dealer,
    hands.map((hand, at) => ({ ...hand, active: at === active })),
  );
  if (dealtTo !== undefined) {
    const drawn = table.querySelectorAll(".hand")[dealtTo === "dealer" ? 0 : dealtTo + 1];
    drawn.lastElementChild?.classList.add("dealt");
  }
  felt.replaceChildren(table);
}

/** @type {(game: Game, position: Position) => string} */
export function spoken(game, position) {
  return seats(game, position)
    .map((each) => fill(words.spoken, { ...each, cards: each.cards.map(cardName).join(", ") }))
    .join(" ");
}
