/** What the chart says of a decision, what each play is worth, and so how a choice is judged. */

import { settle } from "./game.js";
import { blackjackChance, cardValue, RANKS } from "./hand.js";
import { DECLINE } from "./round.js";

/**
 * @import { Game } from "./game.js"
 * @import { Hand } from "./hand.js"
 * @import { Paytable } from "./paytables.js"
 * @import { Question } from "./round.js"
 *
 * @typedef {object} Chart
 * @property {Record<string, string[]>} rows
 * @property {Record<number, [row: string | null, play: string][][]>} plays by holding, column and room
 *
 * @typedef {{ game: Game, chart: Chart, bonusHands: string[][], paytables: Paytable[] }} TableFile
 * @typedef {Record<string, (number | null)[]>} ByUpcard ten numbers for each play
 *
 * @typedef {object} ValuesFile
 * @property {number} scale
 * @property {[key: string, plays: string][]} hands
 * @property {Record<string, (number | null)[]>} changes by play
 *
 * @typedef {object} Advice
 * @property {string} play the chart's
 * @property {string | null} row the one that decides, if any does
 * @property {Record<string, number> | null} values in bets; null if there are none for this hand
 * @property {number} [chance] of winning a side bet
 *
 * @typedef {object} Judgement
 * @property {"right" | "miss" | "near" | "better" | "outdone"} kind `better` beats the chart
 *   with these exact cards; `outdone` follows it where another play would have
 * @property {string} ahead the better of the two plays compared
 * @property {string} behind
 * @property {number | null} gap between them, in bets
 */

// The play that each kind of offer makes, if it is taken.
const OFFERED = { early_surrender: "R", even_money: "E" };

/** @type {(table: TableFile, question: Question) => [row: string | null, play: string]} */
export function chartPlay({ game, chart }, { hand, upcard, room }) {
  return chart.plays[game.holding[hand.state]][cardValue(upcard) - 1][Number(room)];
}

export class Adviser {
  #table;
  #scale;
  /** @type {Map<string, ByUpcard>} */
  #values;

  /**
   * @param {TableFile} table
   * @param {ValuesFile} values
   */
  constructor(table, values) {
    this.game = table.game;
    this.rows = table.chart.rows;
    this.#table = table;
    this.#scale = values.scale;
    this.#values = unpack(values);
  }

  /**
   * @param {Question} question
   * @param {boolean} [peeked] whether a dealer who peeks has already done so
   * @returns {Advice}
   */
  advise(question, peeked = question.kind === "play") {
    const { kind, plays } = question;
    if (kind === "side_bet") return this.#adviseOnSideBet(question);
    const [row, play] = chartPlay(this.#table, question);
    const all = this.#valuesOf(question, peeked);
    if (kind !== "play") {
      const { [OFFERED[kind]]: taking, ...others } = all;
      const values = { [OFFERED[kind]]: taking, [DECLINE]: Math.max(...Object.values(others)) };
      return { play: play === OFFERED[kind] ? play : DECLINE, row, values };
    }
    const known = plays.every((each) => each in all);
    const values = known ? Object.fromEntries(plays.map((each) => [each, all[each]])) : null;
    return { play, row, values };
  }

  /**
   * Priced from the cards on the table.
   * @type {(question: Question) => Advice}
   */
  #adviseOnSideBet({ hand, upcard }) {
    const { on, won, lost } = /** @type {import("./game.js").Offer} */ (this.game.offer);
    const first = on === "player" ? hand.cards[0] : upcard;
    const chance = blackjackChance(this.game, first, [...hand.cards, upcard]);
    const values = { B: chance * won.net + (1 - chance) * lost.net, [DECLINE]: 0 };
    return { play: DECLINE, row: null, values, chance };
  }

  /**
   * A split hand is valued as if it were the round's only one.
   * @type {(question: Question, peeked: boolean) => Record<string, number>}
   */
  #valuesOf({ hand, upcard }, peeked) {
    const { game } = this;
    const [key, column] = [keyOf(hand), cardValue(upcard) - 1];
    const rows = { ...this.#values.get(key), ...(hand.split && this.#values.get(`${key} split`)) };
    /** @type {Record<string, number>} */
    const values = {};
    for (const [play, row] of Object.entries(rows)) {
      const value = row[column];
      if (value !== null) values[play] = value / this.#scale;
    }
    const opening = hand.cards.length === 2 && !hand.doubled;
    if (peeked && opening && game.peeks[column] && game.earlySurrender && "R" in values) {
      // These were valued before the peek, so take out the blackjack that it has ruled out.
      const chance = blackjackChance(game, upcard, [...hand.cards, upcard]);
      const [{ net }] = settle(game, [hand.state], game.dealer.blackjack);
      const own = hand.split ? this.#values.get(`${key} split`) : undefined;
      for (const play of Object.keys(values)) {
        if (play !== "R" && !own?.[play])
          values[play] = (values[play] - net * chance) / (1 - chance);
      }
    }
    return values;
  }
}

/** @param {Hand} hand */
function keyOf({ cards, total, soft, doubled }) {
  const values = cards.map(cardValue).sort((a, b) => a - b);
  const ranks = values.map((value) => RANKS[value - 1]).join("");
  return `${doubled ? "D" : ""}${soft ? "S" : "H"}${total} ${ranks}`;
}

/**
 * Add up the changes in which site/tools/values.py packs the values.
 * @param {ValuesFile} file
 */
function unpack({ hands, changes }) {
  const zeros = () => Array(RANKS.length).fill(0);
  const start = () => ({ at: 0, before: 0, running: zeros(), steps: new Map() });
  const reading = Object.fromEntries(Object.keys(changes).map((play) => [play, start()]));
  /** @type {(play: string, cards: number) => (number | null)[]} */
  const next = (play, cards) => {
    const read = reading[play];
    const step = read.steps.get(cards - read.before) ?? zeros();
    read.steps.set(cards - read.before, step);
    read.before = cards;
    return changes[play].slice(read.at, read.at + RANKS.length).map((change, column) => {
      read.at++;
      if (change === null) return null;
      step[column] += change;
      read.running[column] += step[column];
      return read.running[column];
    });
  };
  return new Map(
    hands.map(([key, plays]) => {
      const cards = [...key.split(" ")[1]].reduce((sum, it) => sum + 32 ** RANKS.indexOf(it), 0);
      return [key, Object.fromEntries(plays.split(" ").map((play) => [play, next(play, cards)]))];
    }),
  );
}

/**
 * The plays from best to worst. The chart's wins a tie.
 * @param {Record<string, number>} values
 * @param {string} chartPlay
 */
export function ranked(values, chartPlay) {
  const plays = new Set([chartPlay, ...Object.keys(values)]);
  return [...plays].sort((a, b) => values[b] - values[a]);
}

/**
 * Compare a choice with the chart's play or, if it is that play, with the best of the others.
 * @param {Advice} advice
 * @param {string} chosen
 * @param {number} nearTie a gap under this, in bets, is no mistake
 * @returns {Judgement}
 */
export function judge({ play, values }, chosen, nearTie) {
  const followed = chosen === play;
  if (!values || Object.keys(values).length < 2)
    return { kind: followed ? "right" : "miss", ahead: play, behind: chosen, gap: null };
  const rival = followed ? ranked(values, play).filter((each) => each !== play)[0] : chosen;
  const lead = values[play] - values[rival];
  const [ahead, behind] = lead >= 0 ? [play, rival] : [rival, play];
  const compared = { ahead, behind, gap: Math.abs(lead) };
  if (compared.gap < nearTie) return { kind: "near", ...compared };
  if (lead > 0) return { kind: followed ? "right" : "miss", ...compared };
  return { kind: followed ? "outdone" : "better", ...compared };
}
