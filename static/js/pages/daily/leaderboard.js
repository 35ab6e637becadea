/** How everyone did at one deal: the leaders, and the spread of results. */

import { find, make, setChildren, setText } from "../../lib/dom.js";
import { duration, number, percent } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { showHistogram } from "./histogram.js";
import { byResult } from "./words.js";

/**
 * @import { DailyRules } from "../../lib/format.js"
 * @import { BoardName, Opponent, Row, Standings } from "./types.js"
 */

const MEANINGS = {
  clean: gettext("Games finished before any hint, review or draw taken back."),
  open: gettext("Each player’s best finish, with help or without."),
};

/**
 * @param {Standings} standings
 * @param {DailyRules} rules
 * @param {BoardName} board
 */
export function showLeaderboard({ deals, now_ms, sealed_until_ms }, rules, board) {
  const { histogram, players, you, opponents, [board]: rows } = deals[rules];
  const place = you[board];
  const counted = histogram.reduce((sum, bar) => sum + bar[board], 0);
  // In a crowd, the player's own rank is newer than the histogram.
  const results = place?.of ?? counted;

  const isSealed = now_ms < sealed_until_ms;
  const people = rows.map((row, index) => ({ ...row, line: leaderRow(row, index, rows) }));
  const computers = opponents.map((each) => ({
    ...each,
    line: computerRow(each, isSealed || !you.best ? null : you.game),
  }));
  const lines = [...people, ...computers.reverse()].sort(byResult).map(({ line }) => line);

  // Until someone has had help, the two leaderboards are the same.
  const isOneBoard = JSON.stringify(deals[rules].clean) === JSON.stringify(deals[rules].open);
  find("#boards").hidden = find("#board-meaning").hidden =
    players === 0 || (isOneBoard && counted === players && board === "clean");
  setText(find("#board-meaning"), MEANINGS[board]);
  find("#leaders-table").hidden = lines.length === 0;
  find("#leaders-table").classList.toggle("untimed", rows.length === 0);
  setChildren(find("#leaders"), lines);
  // The tally of a day outlives its rows.
  find("#board-note").hidden = rows.length > 0 || results === 0;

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

/** @param {(Node | string)[]} content */
const figure = (...content) => make("td", { class: "number" }, ...content);

/** @param {Row | Opponent} result */
function resultCells({ cards_left, score }) {
  const cleared = [
    make("span", { class: "sign", "aria-hidden": "true" }, number(0)),
    make("span", { class: "word" }, gettext("Cleared")),
  ];
  return [cards_left ? figure(number(cards_left)) : figure(...cleared), figure(number(score))];
}

/**
 * Its picture stands where a person has a rank.
 * @param {Opponent} opponent
 * @param {string | null} game the player's own, once the computer's game of it may be watched
 */
function computerRow(opponent, game) {
  const { computer, name, picture } = opponent;
  const label = game
    ? make("a", { href: `/watch/${game}/${computer}/` }, gettext("Watch {name}", { name }))
    : name;
  return make(
    "tr",
    { class: "computer" },
    make("td", {}, make("img", { src: picture, alt: "", width: "24", height: "24" })),
    make("th", { scope: "row" }, label, " ", make("small", {}, gettext("Computer"))),
    ...resultCells(opponent),
    figure(),
  );
}

/**
 * @param {Row} row
 * @param {number} index
 * @param {Row[]} rows
 */
function leaderRow(row, index, rows) {
  // <bdi> keeps a right-to-left name from rearranging its neighbours.
  const name = make("th", { scope: "row" }, make("bdi", {}, row.name));
  if (row.you) name.append(" ", make("span", { class: "tag" }, gettext("You")));
  const line = make(
    "tr",
    {},
    make("td", {}, number(row.rank)),
    name,
    ...resultCells(row),
    figure(duration(row.time_ms)),
  );
  line.classList.toggle("you", row.you);
  line.classList.toggle("after-gap", row.rank > (rows[index - 1]?.rank ?? 0) + 1);
  return line;
}
