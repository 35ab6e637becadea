/** How everyone did at one deal: the player's place, the spread of results, and the leaders. */

import { find, make, setChildren, setText } from "../../lib/dom.js";
import { count, duration, number } from "../../lib/format.js";
import { showHistogram } from "./histogram.js";
import { placeInWords } from "./standings.js";

/**
 * @import { DailyRules } from "../../lib/format.js"
 * @import { BoardName, Row, Standings } from "./standings.js"
 */

const MEANINGS = {
  clean: "Clean: finished before any hint, review or draw taken back.",
  open: "Open: each player’s best finish, by any means.",
};

/** @type {HTMLFormElement} */
const choices = find("#field-choices");
/** @type {Standings | null} */
let latest = null;

choices.addEventListener("change", render);

/** @param {Standings} standings */
export function showField(standings) {
  if (!latest) startWherePlayerIs(standings);
  latest = standings;
  render();
}

/** @param {"rules" | "board"} name */
function choice(name) {
  return /** @type {RadioNodeList} */ (choices.elements.namedItem(name));
}

/** @param {Standings} standings */
function startWherePlayerIs({ deals }) {
  const rules = !deals.classic.you.open && deals.relaxed.you.open ? "relaxed" : "classic";
  const { clean, open } = deals[rules].you;
  if (!open) return;
  choice("rules").value = rules;
  choice("board").value = clean ? "clean" : "open";
}

function render() {
  if (!latest) return;
  const board = /** @type {BoardName} */ (choice("board").value);
  const deal = latest.deals[/** @type {DailyRules} */ (choice("rules").value)];
  const results = deal.histogram.reduce((sum, bar) => sum + bar[board], 0);
  const place = deal.you[board];
  const closed = latest.now_ms >= latest.ranked_until_ms;

  setText(find("#board-meaning"), MEANINGS[board]);
  find("#field-results").hidden = results === 0;
  find("#field-empty").hidden = results > 0;
  setText(
    find("#field-empty"),
    closed
      ? "There are no results here, and this day’s leaderboards have closed."
      : "No results yet. The first to finish takes the lead.",
  );
  setText(find("#place"), place ? placeInWords(place, board) : count(results, "result"));
  setText(
    find("#rank"),
    place ? `Rank ${number(place.rank)} of ${number(place.of)}` : "You have no result here.",
  );
  showHistogram(deal.histogram, board, place?.bar ?? null);
  // The tally of a day outlives its rows.
  find("#leaders-table").hidden = deal[board].length === 0;
  find("#leaders-gone").hidden = deal[board].length > 0;
  setChildren(find("#leaders"), deal[board].map(leaderRow));
}

/**
 * @param {Row} row
 * @param {number} index
 * @param {Row[]} rows
 */
function leaderRow(row, index, rows) {
  const figure = (/** @type {string} */ text) => make("td", { class: "number" }, text);
  // <bdi> keeps a right-to-left name from rearranging its neighbours.
  const name = make("th", { scope: "row" }, make("bdi", {}, row.name));
  if (row.you) name.append(" ", make("span", { class: "tag" }, "You"));
  const line = make(
    "tr",
    {},
    make("td", {}, number(row.rank)),
    name,
    figure(number(row.cards_left)),
    figure(number(row.score)),
    figure(duration(row.time_ms)),
  );
  line.classList.toggle("you", row.you);
  line.classList.toggle("after-gap", row.rank > (rows[index - 1]?.rank ?? 0) + 1);
  return line;
}
