/** Every game that a start's questions can make, and what some answers leave of them. */

import { changedCells, payoutValue, rowsOf } from "./prices.js";

/**
 * @import { Answers } from "./answers.js"
 * @import { Game, OpenLine, Prices, Setting } from "./prices.js"
 * @typedef {OpenLine & { values: string[], stride: number }} Axis the readings are its first values
 */

const SAME_EDGE = 2e-9;

/**
 * Keep what a function makes of each set of answers. "I don't know" counts as no answer.
 * @template Result
 * @param {(answers: Answers) => Result} work
 * @returns {(answers: Answers) => Result}
 */
function remembered(work) {
  const known = new Map();
  return (answers) => {
    const key = JSON.stringify(Object.entries(answers).filter(([, value]) => value));
    if (!known.has(key)) known.set(key, work(answers));
    return known.get(key);
  };
}

/** @type {(place: number, open: Axis[], depth: number, visit: (place: number) => unknown) => boolean} */
function someFrom(place, open, depth, visit) {
  if (depth === open.length) return visit(place) === true;
  const { readings, stride } = open[depth];
  for (let at = 0; at < readings.length; at++) {
    if (someFrom(place + at * stride, open, depth + 1, visit)) return true;
  }
  return false;
}

export class Survey {
  #prices;
  /** @type {Axis[]} */
  #axes = [];
  /** @type {OpenLine[]} payouts that only shift each game's edge, and so need no axis */
  #shifts = [];
  /** @type {Game[]} */
  #games = [];

  /** The lowest and the highest edge that the missing answers allow. */
  range = remembered((answers) => this.#range(answers));
  /** The questions that have no answer and could still change something. */
  open = remembered((answers) =>
    this.start.questions.filter(({ line }) => !answers[line] && this.matters(line, answers)),
  );

  /** @param {Prices} prices */
  constructor(prices) {
    this.#prices = prices;
    this.start = prices.start;
    let stride = 1;
    for (const question of this.start.questions) {
      const values = [...question.readings, ...question.others];
      if (this.start.plain && question.line in prices.payouts) this.#shifts.push(question);
      else {
        this.#axes.unshift({ ...question, values, stride });
        stride *= values.length;
      }
    }
    this.#lookUp({ ...this.start.setting }, 0);
  }

  /** @type {(setting: Setting, depth: number) => void} */
  #lookUp(setting, depth) {
    const axis = this.#axes[depth];
    if (axis) {
      for (const value of axis.values) {
        setting[axis.line] = value;
        this.#lookUp(setting, depth + 1);
      }
      return;
    }
    const game = this.#prices.game(setting);
    if (!game) throw new Error(`The build priced no ${JSON.stringify(setting)}.`);
    // Where a payout has an axis of its own, each game is kept with its payouts counted.
    const edge = game.edge - this.#prices.paidExtra(game.decks, setting);
    this.#games.push(this.start.plain ? game : { ...game, edge, decks: null });
  }

  /**
   * Visit the place of each game that fits some answers, until `visit` returns true.
   * @type {(answers: Answers, visit: (place: number) => unknown) => boolean}
   */
  #some(answers, visit) {
    let first = 0;
    /** @type {Axis[]} */
    const open = [];
    for (const axis of this.#axes) {
      const answer = answers[axis.line];
      if (answer) first += axis.values.indexOf(answer) * axis.stride;
      else open.push(axis);
    }
    return someFrom(first, open, 0, visit);
  }

  /**
   * The rules as answered, and as the start assumes wherever there is no answer.
   * @type {(answers: Answers) => Setting}
   */
  setting(answers) {
    const setting = { ...this.start.setting };
    for (const [line, value] of Object.entries(answers)) setting[line] = value ?? setting[line];
    return setting;
  }

  /** @param {Answers} answers */
  price(answers) {
    const setting = this.setting(answers);
    let place = 0;
    for (const { line, values, stride } of this.#axes)
      place += values.indexOf(setting[line]) * stride;
    const { edge, decks, strategy, cardCost } = this.#games[place];
    return { edge: edge - this.#prices.paidExtra(decks, setting), strategy, cardCost };
  }

  get firstRange() {
    return this.range({});
  }

  /** @param {Answers} answers */
  #range(answers) {
    const [kindest, harshest] = [this.setting(answers), this.setting(answers)];
    for (const { line, readings } of this.#shifts.filter((it) => !answers[it.line])) {
      const payouts = [...readings].sort((a, b) => payoutValue(a) - payoutValue(b));
      [harshest[line], kindest[line]] = [payouts[0], payouts[payouts.length - 1]];
    }
    /** @type {Map<string | null, [number, number]>} */
    const byDecks = new Map();
    this.#some(answers, (place) => {
      const { edge, decks } = this.#games[place];
      const ends = byDecks.get(decks);
      if (!ends) byDecks.set(decks, [edge, edge]);
      else if (edge < ends[0]) ends[0] = edge;
      else if (edge > ends[1]) ends[1] = edge;
    });
    const groups = [...byDecks];
    const low = Math.min(
      ...groups.map(([it, ends]) => ends[0] - this.#prices.paidExtra(it, kindest)),
    );
    const high = Math.max(
      ...groups.map(([it, ends]) => ends[1] - this.#prices.paidExtra(it, harshest)),
    );
    return { low, high, exact: high - low < SAME_EDGE };
  }

  /**
   * Whether a line's answer could still change the edge or the chart.
   * @type {(line: string, answers: Answers) => boolean}
   */
  matters(line, answers) {
    const axis = this.#axes.find((each) => each.line === line);
    if (!axis) return true;
    return this.#some({ ...answers, [line]: axis.values[0] }, (place) => {
      const first = this.#games[place];
      return axis.values.some((_, at) => {
        const { edge, strategy } = this.#games[place + at * axis.stride];
        return strategy !== first.strategy || Math.abs(edge - first.edge) > SAME_EDGE;
      });
    });
  }

  /**
   * The cells of the assumed chart that a missing answer could change.
   * @param {Answers} answers
   */
  unsureCells(answers) {
    const { rows } = this.price(answers).strategy;
    /** @type {Set<Game["strategy"]>} */
    const strategies = new Set();
    this.#some(answers, (place) => strategies.add(this.#games[place].strategy));
    const lines = new Set([...strategies].flatMap((strategy) => strategy.lines));
    const rivals = [...lines].filter((line) => line.split(" ")[0] in rows);
    return [...new Set(rivals.flatMap((line) => changedCells(rows, rowsOf([line]))))];
  }
}
