/** How everyone did at one deal: the leaders, and the spread of results. */

import { find, make, setChildren, setText } from "../../lib/dom.js";
import { duration, number, percent } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { showHistogram } from "./histogram.js";

/**
 * @import { DailyRules } from "../../lib/format.js"
 * @import { BoardName, Row, Standings } from "./types.js"
 */

const MEANINGS = {
  clean: gettext("Games finished before any hint, review or draw taken back."),
  open: gettext("Each player’s best finish, by any means."),
};

/**
 * @param {Standings} standings
 * @param {DailyRules} rules
 * @param {BoardName} board
 */
export function showLeaderboard({ deals, now_ms, sealed_until_ms }, rules, board) {
  const { histogram, players, you, [board]: rows } = deals[rules];
  const results = histogram.reduce((sum, bar) => sum + bar[board], 0);
  const place = you[board];

  find("#boards").hidden = find("#board-meaning").hidden = players === 0;
  setText(find("#board-meaning"), MEANINGS[board]);
  find("#leaders-table").hidden = rows.length === 0;
  setChildren(find("#leaders"), rows.map(leaderRow));
  find("#board-note").hidden = rows.length > 0;
  setText(find("#board-note"), whyNoRows(results, now_ms >= sealed_until_ms));

  // While every result has a row, the spread would add nothing.
  find("#spread").hidden = results <= rows.length;
  setText(
    find("#spread-title"),
    ngettext("The spread of {count} result", "The spread of all {count} results", results),
  );
  find("#percentile").hidden = !place?.percentile;
  setText(
    find("#percentile"),
    gettext("Your result here is better than {share} of the others.", {
      share: percent((place?.percentile ?? 0) / 100),
    }),
  );
  showHistogram(histogram, board, histogram[place?.bar ?? -1]);
}

/**
 * @param {number} results
 * @param {boolean} isClosed
 */
function whyNoRows(results, isClosed) {
  // The tally of a day outlives its rows.
  if (results) return gettext("Names and ranks are no longer kept for this day.");
  return isClosed
    ? gettext("No results here, and this day’s leaderboards have closed.")
    : gettext("No results yet. The first to finish takes the lead.");
}

/**
 * @param {Row} row
 * @param {number} index
 * @param {Row[]} rows
 */
function leaderRow(row, index, rows) {
  /** @param {(Node | string)[]} content */
  const figure = (...content) => make("td", { class: "number" }, ...content);
  const cleared = [
    make("span", { class: "sign", "aria-hidden": "true" }, number(0)),
    make("span", { class: "word" }, gettext("Cleared")),
  ];
  // <bdi> keeps a right-to-left name from rearranging its neighbours.
  const name = make("th", { scope: "row" }, make("bdi", {}, row.name));
  if (row.you) name.append(" ", make("span", { class: "tag" }, gettext("You")));
  const line = make(
    "tr",
    {},
    make("td", {}, number(row.rank)),
    name,
    row.cards_left ? figure(number(row.cards_left)) : figure(...cleared),
    figure(number(row.score)),
    figure(duration(row.time_ms)),
  );
  line.classList.toggle("you", row.you);
  line.classList.toggle("after-gap", row.rank > (rows[index - 1]?.rank ?? 0) + 1);
  return line;
}
