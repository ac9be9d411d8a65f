/** "My table": the reader's answers, kept in storage and in the address, and what is asked next. */

import { fetchData } from "../../shared/data.js";
import { find, text } from "../../shared/page.js";
import { afterPaint } from "../../shared/paint.js";
import { rulebook } from "../../shared/rulebook.js";
import { copyAddress, readQuery, showBadAddress, writeQuery } from "../shared/addresses.js";
import {
  canStart,
  queryPairs,
  sameTable,
  savedTable,
  saveTable,
  sortAnswers,
  tableInQuery,
} from "../shared/answers.js";
import { dataFile, withData } from "../shared/data.js";
import { Grid, Prices } from "../shared/prices.js";
import { Survey } from "../shared/survey.js";
import { onPress } from "../shared/taps.js";
import { attend, rehearseQuestion, showQuestion, showResult, showStart } from "./screens.js";

/** @import { Table } from "../shared/answers.js" */

const words = text.tool;

/** @type {Grid} */
let grid;
/** @type {Map<string | null, Survey>} */
const surveys = new Map();
/** @type {Survey} */
let survey;
/** @type {Table} */
let table;
/** A table that came by a link takes the place of a saved one only when the reader says so. */
let visiting = false;
/** Whether the next start that is chosen begins with no answers. */
let erasing = false;

/** @param {string | null} id */
async function surveyOf(id) {
  const start = id === null ? grid.file.nothing : await fetchData(dataFile("start", id));
  const made = surveys.get(id) ?? new Survey(new Prices(grid, start));
  surveys.set(id, made);
  // The survey keeps these, so that the tap which shows its first question need not wait for them.
  made.range({});
  made.open({});
  return made;
}

/**
 * Work out where each answer leads while the question is being read, one at a time so that a tap
 * can come between.
 * @param {import("../shared/prices.js").OpenLine} question
 */
function lookAhead({ line, readings }) {
  const [asking, { answers }] = [survey, table];
  for (const value of readings) {
    afterPaint(() => {
      asking.range({ ...answers, [line]: value });
      asking.open({ ...answers, [line]: value });
    });
  }
}

const unasked = () => survey.open(table.answers).filter(({ line }) => !(line in table.answers));

/** @param {string} [line] a question to put again; by default the next, or else the result */
function show(line) {
  const left = unasked();
  const question = survey.start.questions.find((each) => each.line === line) ?? left[0];
  if (question) {
    showQuestion(survey, table, question, left.length);
    lookAhead(question);
  } else showResult(survey, table);
  const saved = savedTable();
  const kept = saved && sameTable(saved, table);
  find("#visiting", HTMLElement).hidden = !visiting;
  find("#kept", HTMLElement).textContent = kept ? words.saved : "";
  find("#keep-this", HTMLElement).hidden = Boolean(kept) || visiting;
  find("#copied", HTMLElement).textContent = "";
}

/** @param {Table} changed */
function keep(changed) {
  table = changed;
  find("#not-saved", HTMLElement).hidden = visiting || saveTable(table);
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  writeQuery(queryPairs(table));
}

/**
 * @param {Table} opened
 * @returns {Promise<boolean>} whether its rulebook's file could be had
 */
async function open(opened) {
  const found = await surveyOf(opened.rulebook).catch(() => null);
  find("#not-loaded", HTMLElement).hidden = found !== null;
  if (!found) return false;
  const { taken, refused } = sortAnswers(found.start, opened.answers);
  [survey, table] = [found, { ...opened, answers: taken }];
  showBadAddress(refused);
  writeQuery(queryPairs(table));
  return true;
}

function goBack() {
  const answered = Object.keys(table.answers);
  const asking = find("#question button", HTMLElement).dataset.line ?? "";
  const before =
    answered[(answered.includes(asking) ? answered.indexOf(asking) : answered.length) - 1];
  if (before) show(before);
  else showStart();
}

/**
 * Going back to the start and choosing the same one again loses no answer.
 * @param {string | null} id
 */
async function begin(id) {
  const resumed = table?.rulebook === id && !erasing;
  if (!(await open(resumed ? table : { rulebook: id, answers: {} }))) return;
  erasing = false;
  keep(table);
  show();
}

/** @param {HTMLButtonElement} button */
async function press({ id, value, dataset }) {
  if (id === "copy") return copyAddress();
  if (id === "print") return print();
  if (id === "mine") return location.assign(location.pathname);
  if ("start" in dataset) await begin(value || null);
  else if (id === "again") {
    erasing = true;
    showStart();
  } else if (id === "back") goBack();
  else if (dataset.change) show(dataset.change);
  else {
    if (!dataset.line) visiting = false;
    const answer = dataset.line ? { [dataset.line]: value || null } : {};
    keep({ ...table, answers: { ...table.answers, ...answer } });
    show();
  }
  holdTaps();
  attend();
}

const holdTaps = onPress(find(".tool", HTMLElement), press);

withData([dataFile("grid")], async (file) => {
  grid = new Grid(file);
  const [linked, saved] = [tableInQuery(readQuery()), savedTable()];
  const mine = saved && canStart(saved) ? saved : null;
  // A link that only names a rulebook resumes a table saved from it.
  const resumes =
    linked && !Object.keys(linked.answers).length && linked.rulebook === mine?.rulebook;
  const chosen = linked && canStart(linked) && !resumes ? linked : mine;
  if (chosen && (await open(chosen))) {
    visiting = saved !== null && chosen === linked && !sameTable(saved, table);
    show();
  } else {
    showStart();
    // Ready before the tap, which then has less to wait for.
    afterPaint(() => {
      for (const id of [rulebook(), null]) surveyOf(id).then(rehearseQuestion, () => {});
    });
  }
  if (linked && !canStart(linked)) showBadAddress([`rulebook=${linked.rulebook}`]);
});
