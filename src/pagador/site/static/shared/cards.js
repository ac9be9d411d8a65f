/** Cards and the felt, in the markup of templates/parts/game.html. */

import { element, fill, siteUrl, text } from "./page.js";
import { rehearse } from "./paint.js";

/**
 * @typedef {string | null} Card a rank and a suit, such as "AS" or "TH"; null lies face down
 * @typedef {{cards: Card[], label?: string, note?: string, active?: boolean, chips?: number}} Seat
 */

const SVG = "http://www.w3.org/2000/svg";

let spriteRequested = false;

/** Put the sprite in the page. Linked as a file, it would be parsed again for each new card. */
async function embedSprite() {
  const source = await (await fetch(siteUrl("static/cards.svg"))).text();
  const drawings = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  document.body.append(element("div", { hidden: true }, drawings));
  rehearse(document.body, drawHand(["TH", "KS"]));
}

/** The first card drawn does this. A page whose first card follows a tap does it sooner. */
export function fetchCards() {
  if (spriteRequested) return;
  spriteRequested = true;
  embedSprite().catch(() => {
    spriteRequested = false; // the next card tries again
  });
}

/** @param {Card} card */
export function cardName(card) {
  const { name, ranks, suits, face_down } = text.cards;
  return card ? fill(name, { rank: ranks[card[0]], suit: suits[card[1]] }) : face_down;
}

/** @param {Card} card */
export function drawCard(card) {
  fetchCards();
  const picture = document.createElementNS(SVG, "use");
  picture.setAttribute("href", `#card-${card ?? "back"}`);
  const drawn = document.createElementNS(SVG, "svg");
  drawn.setAttribute("class", "card");
  drawn.setAttribute("viewBox", "0 0 100 140");
  drawn.setAttribute("role", "img");
  drawn.setAttribute("aria-label", cardName(card));
  drawn.append(picture);
  return drawn;
}

/** @param {Card[]} cards */
export function drawHand(cards) {
  return element("span", { class: "hand" }, ...cards.map(drawCard));
}

/**
 * @param {Seat} seat
 * @param {string} defaultLabel
 */
function drawSeat(seat, defaultLabel) {
  const label = seat.label || defaultLabel;
  const drawn = element(
    "div",
    { class: seat.active ? "seat active" : "seat", role: "group", "aria-label": label },
    element("span", { class: "seat-label", "aria-hidden": "true" }, label),
    drawHand(seat.cards),
  );
  if (seat.chips) {
    const chips = Array.from({ length: seat.chips }, () => element("span", { class: "chip" }));
    drawn.append(element("span", { class: "chips", "aria-hidden": "true" }, ...chips));
  }
  if (seat.note) drawn.append(element("span", { class: "seat-note" }, seat.note));
  return drawn;
}

/**
 * @param {Seat} dealer
 * @param {Seat[]} hands
 */
export function drawTable(dealer, hands) {
  const seats = hands.map((seat) => drawSeat(seat, text.cards.player));
  const felt = element(
    "div",
    { class: "felt" },
    drawSeat(dealer, text.cards.dealer),
    element("div", { class: "seats" }, ...seats),
  );
  return element("figure", { class: "game-table" }, felt);
}
