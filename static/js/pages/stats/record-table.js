/** A record's statistics, with a column for each ruleset. */

import { make, tableRow } from "../../lib/dom.js";
import {
  duration,
  LEVEL_NAMES,
  NOTHING,
  number,
  percent,
  RULES,
  RULES_NAMES,
} from "../../lib/format.js";
import { gettext } from "../../lib/i18n.js";

/** @import { PlayerRecord, Stats } from "../../lib/record.js" */

/** @type {Stats} For a copy that was kept before there were Strict games. */
const UNPLAYED = {
  played: 0,
  won: 0,
  streak: 0,
  best_streak: 0,
  best_score: null,
  best_time_ms: null,
  fewest_moves: null,
  longest_chain: null,
};

/** @type {[string, (stats: Stats) => number | null, (value: number) => string][]} */
const LINES = [
  [gettext("Games played"), (stats) => stats.played, number],
  [gettext("Games won"), (stats) => stats.won, number],
  [gettext("Win rate"), (stats) => (stats.played ? stats.won / stats.played : null), winRate],
  [gettext("Win streak"), (stats) => stats.streak, number],
  [gettext("Best win streak"), (stats) => stats.best_streak, number],
  [gettext("Best score"), (stats) => stats.best_score, number],
  [gettext("Best time"), (stats) => stats.best_time_ms, duration],
  [gettext("Fewest moves"), (stats) => stats.fewest_moves, number],
  [gettext("Longest chain"), (stats) => stats.longest_chain, number],
];

// The win rates by level follow this many lines.
const RATE_LINES = 3;

/**
 * A row for each level that has been played.
 * @param {PlayerRecord | null} record
 */
function levelRows(record) {
  return Object.entries(LEVEL_NAMES).flatMap(([level, name]) => {
    const counts = RULES.map((rules) => record?.levels?.[rules][level]);
    const cells = counts.map((each) => (each ? winRate(each.won / each.played) : NOTHING));
    const label = gettext("Win rate, {level}", { level: name });
    return counts.some(Boolean) ? [tableRow(label, cells)] : [];
  });
}

/**
 * @param {PlayerRecord | null} record null while nothing is known
 * @param {string} title
 */
export function recordTable(record, title) {
  const headings = RULES.map((rules) =>
    make("th", { scope: "col", class: "number" }, RULES_NAMES[rules]),
  );
  const rows = LINES.map(([label, read, format]) => {
    const values = RULES.map((rules) => (record ? read(record[rules] ?? UNPLAYED) : null));
    const cells = values.map((value) => (value === null ? NOTHING : format(value)));
    return tableRow(label, cells);
  });
  return make(
    "table",
    { class: "record", "aria-label": title },
    make(
      "thead",
      {},
      make("tr", {}, make("th", { scope: "col" }, gettext("Statistic")), ...headings),
    ),
    make(
      "tbody",
      {},
      ...rows.slice(0, RATE_LINES),
      ...levelRows(record),
      ...rows.slice(RATE_LINES),
    ),
  );
}

/**
 * Rounding must not turn one win into 0%, or one loss into 100%.
 * @param {number} share
 */
function winRate(share) {
  const rounded = Math.round(share * 100);
  return percent((share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded) / 100);
}
