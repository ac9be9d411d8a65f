/** The drill "was I paid correctly?". */

import { money } from "../../shared/formats.js";
import { element, fill, text } from "../../shared/page.js";
import { painted, rehearse } from "../../shared/paint.js";
import { dataFile, withData } from "../shared/data.js";
import { showFelt, spoken } from "../shared/felt.js";
import { sum } from "../shared/hand.js";
import { pickAny } from "../shared/shuffle.js";
import { drawPaid, drawReasons, drawSlip, entriesOf, entrySays, outcome } from "../shared/slip.js";
import { ask, askToGoOn, openDrill, said, yesOrNo } from "../shared/stage.js";
import { claimed, finishedRound } from "./claims.js";

/** @import { Entry } from "../shared/slip.js" */

const BETS = [0.5, 1, 1.5, 2, 3, 5].map((times) => times * text.usualBet);
const words = text.tool;

/** @param {number} excess what the dealer paid over the due, in money */
function finding(excess) {
  if (!excess) return words.was_fine;
  return fill(excess > 0 ? words.was_over : words.was_short, { amount: money(Math.abs(excess)) });
}

/**
 * The dealer's line and, if it is wrong, the right one beside it.
 * @type {(claim: Entry, due: Entry, bet: number) => HTMLElement[]}
 */
function drawChecked(claim, due, bet) {
  const line = drawPaid(claim, bet);
  if (claim.net === due.net) return [line];
  line.classList.add("wrong");
  line.prepend(element("b", {}, words.wrong_line), " ");
  const right = fill(words.right_line, { outcome: outcome(due.net * bet) });
  return [line, element("p", { class: "paid due" }, right)];
}

/** @param {import("../shared/advice.js").TableFile} table */
function prepare(table) {
  const [round, bet] = [finishedRound(table), pickAny(BETS)];
  const due = entriesOf(table.game, round);
  const claim = claimed(due);
  const news = [spoken(round), ...claim.map((entry) => entrySays(entry, bet))];
  const claimSlip = drawSlip(
    words.claim,
    claim.map((entry) => [drawPaid(entry, bet)]),
  );
  const checked = drawReasons(due).map((why, at) => [
    ...drawChecked(claim[at], due[at], bet),
    ...why,
  ]);
  const dueSlip = drawSlip(words.claim, checked);
  return { round, bet, due, claim, news, claimSlip, dueSlip };
}

/**
 * @param {import("../shared/advice.js").TableFile} table
 * @param {Promise<unknown>} tap the one that asks for this round, which is prepared meanwhile
 * @returns {Promise<(string | null)[]>} what a screen reader is told of the verdict
 */
async function askPayout(table, tap) {
  await painted();
  const { round, bet, due, claim, news, claimSlip, dueSlip } = prepare(table);
  rehearse(said, claimSlip, dueSlip);
  await tap;
  showFelt(round);
  said.replaceChildren(claimSlip);
  const choices = yesOrNo(["fine", words.fine], ["faulty", words.faulty]);
  const chosen = await ask(words.question, choices, news);

  const excess = bet * sum(claim.map(({ net }, at) => net - due[at].net));
  const right = chosen === (excess ? "faulty" : "fine");
  const title = element("b", {}, `${right ? words.agreed : words.disagreed}. `);
  const verdict = element("p", { class: `verdict ${right ? "right" : "miss"}` }, title);
  verdict.append(finding(excess));
  said.replaceChildren(verdict, dueSlip);
  const reasons = due.map((entry) => `${entry.why} ${entrySays(entry, bet)}`);
  return [verdict.textContent, ...reasons];
}

withData([dataFile("game")], async (table) => {
  /** @type {Promise<unknown>} */
  let tap = openDrill(words.welcome);
  for (;;) tap = askToGoOn(words.next, await askPayout(table, tap));
});
