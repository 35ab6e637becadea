/** A record's statistics, with a column for each ruleset. */

import { make, tableRow } from "../../lib/dom.js";
import { DAILY_RULES, duration, NOTHING, number, RULES_NAMES } from "../../lib/format.js";

/** @import { PlayerRecord, Stats } from "../../lib/record.js" */

/** @type {[string, (stats: Stats) => number | null, (value: number) => string][]} */
const LINES = [
  ["Games played", (stats) => stats.played, number],
  ["Games won", (stats) => stats.won, number],
  ["Win rate", (stats) => (stats.played ? stats.won / stats.played : null), percent],
  ["Win streak", (stats) => stats.streak, number],
  ["Best win streak", (stats) => stats.best_streak, number],
  ["Best score", (stats) => stats.best_score, number],
  ["Best time", (stats) => stats.best_time_ms, duration],
  ["Fewest moves", (stats) => stats.fewest_moves, number],
  ["Longest chain", (stats) => stats.longest_chain, number],
];

/**
 * @param {PlayerRecord | null} record null while nothing is known
 * @param {string} title
 */
export function recordTable(record, title) {
  const headings = DAILY_RULES.map((rules) =>
    make("th", { scope: "col", class: "number" }, RULES_NAMES[rules]),
  );
  const rows = LINES.map(([label, read, format]) => {
    const values = DAILY_RULES.map((rules) => record && read(record[rules]));
    const cells = values.map((value) => (value === null ? NOTHING : format(value)));
    return tableRow(label, cells);
  });
  return make(
    "table",
    { class: "record", "aria-label": title },
    make("thead", {}, make("tr", {}, make("th", { scope: "col" }, "Statistic"), ...headings)),
    make("tbody", {}, ...rows),
  );
}

/**
 * Rounding must not turn one win into 0%, or one loss into 100%.
 * @param {number} share
 */
function percent(share) {
  const rounded = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}
