/** Hands on the felt, drawn and spoken. */

import { cardName, drawCard, drawTable, fetchCards } from "../../shared/cards.js";
import { element, fill, find, text } from "../../shared/page.js";

/**
 * @import { Hand } from "./hand.js"
 * @typedef {{ dealer: Hand, hands: Hand[], turn?: number | null }} Position
 * @typedef {{ label: string, cards: (string | null)[], note: string }} Seat
 */

const words = text.stage;
const felt = find("#felt", HTMLElement);

fetchCards();

/** @param {Hand} hand */
function totalSays({ cards, total, soft, ending }) {
  if (cards.length === 1 && soft) return words.ace;
  if (ending) return words[ending];
  return total && fill(soft && total < 21 ? words.soft : words.hard, { total });
}

/** @type {(hand: Hand, label: string, alone?: boolean) => Seat} */
function seat(hand, label, alone = false) {
  const notes = [
    totalSays(hand),
    hand.declared && fill(words.declared, { value: hand.declared }),
    hand.doubled && words.doubled,
    hand.surrendered && words.surrendered,
    hand.split && alone && words.split,
  ];
  const cards = hand.covered ? [...hand.cards, null] : hand.cards;
  return { label, cards, note: notes.filter(Boolean).join(", ") };
}

/** @type {(position: Position) => Seat[]} the dealer's first */
function seats({ dealer, hands }) {
  const alone = hands.length === 1;
  const own = hands.map((hand, at) =>
    seat(hand, alone ? text.cards.player : fill(words.hand, { n: at + 1 }), alone),
  );
  return [seat(dealer, text.cards.dealer), ...own];
}

/** @type {(position: Position) => void} */
export function showFelt(position) {
  const [dealer, ...hands] = seats(position);
  if (felt.querySelectorAll(".seat").length !== hands.length + 1) {
    felt.replaceChildren(drawTable(dealer, hands));
  }
  const [dealers, ...own] = felt.querySelectorAll(".seat");
  update(dealers, dealer);
  for (const [at, drawn] of own.entries()) {
    drawn.classList.toggle("active", own.length > 1 && at === position.turn);
    update(drawn, hands[at]);
  }
}

/**
 * Cards are slow to draw, so those already on the felt stay, and only the new ones are dealt.
 * @type {(drawn: Element, seat: Seat) => void}
 */
function update(drawn, { cards, note }) {
  const hand = find(".hand", HTMLElement, drawn);
  const differing = [...hand.children].findIndex(
    (card, at) => at >= cards.length || card.ariaLabel !== cardName(cards[at]),
  );
  while (differing >= 0 && hand.children[differing]) hand.children[differing].remove();
  for (const card of cards.slice(hand.childElementCount)) {
    hand.appendChild(drawCard(card)).classList.add("dealt");
  }
  drawn.querySelector(".seat-note")?.remove();
  if (note) drawn.append(element("span", { class: "seat-note" }, note));
}

/** @type {(position: Position) => string} */
export function spoken(position) {
  return seats(position)
    .map((each) => fill(words.spoken, { ...each, cards: each.cards.map(cardName).join(", ") }))
    .join(" ");
}
