/** The spread of results, as a real table with a bar in each row: it reads aloud as it looks. */

import { find, make, setChildren } from "../../lib/dom.js";
import { number } from "../../lib/format.js";

/** @import { Bar, BoardName } from "./standings.js" */

/**
 * @param {Bar[]} bars worst first
 * @param {BoardName} board
 * @param {number | null} yours an index into `bars`
 */
export function showHistogram(bars, board, yours) {
  const most = Math.max(1, ...bars.map((bar) => bar[board]));
  const rows = bars.map((bar, index) => {
    const fill = make("span", { class: "bar" });
    fill.style.setProperty("--share", String(bar[board] / most));
    const cell = make("div", {}, fill, number(bar[board]));
    if (index === yours) cell.append(" ", make("span", { class: "tag" }, "You"));
    if (bar.par) cell.append(" ", make("span", { class: "tag par" }, "Par"));

    const label = make("th", { scope: "row" }, bar.label);
    if (bar.cleared) label.append(make("span", { class: "visually-hidden" }, " points, cleared"));
    const row = make("tr", {}, label, make("td", {}, cell));
    row.classList.toggle("cleared", bar.cleared);
    row.classList.toggle("you", index === yours);
    return row;
  });
  setChildren(find("#histogram"), rows.reverse());
}
