/** The spread of results, as a real table with a bar in each row: it reads aloud as it looks. */

import { find, make, setChildren } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { gettext } from "../../lib/i18n.js";

/** @import { Bar, BoardName } from "./types.js" */

/**
 * Empty bars are left out, except the coach's.
 * @param {Bar[]} bars worst first
 * @param {BoardName} board
 * @param {Bar | undefined} yours
 */
export function showHistogram(bars, board, yours) {
  const most = Math.max(1, ...bars.map((bar) => bar[board]));
  const shown = bars.filter((bar) => bar[board] || bar.par);
  const rows = shown.reverse().map((bar) => {
    const fill = make("span", { class: "bar" });
    fill.style.setProperty("--share", String(bar[board] / most));
    const cell = make("div", {}, fill, number(bar[board]));
    if (bar === yours) cell.append(" ", make("span", { class: "tag" }, gettext("You")));
    if (bar.par) cell.append(" ", make("span", { class: "tag coach" }, gettext("Coach")));

    const label = make("th", { scope: "row" }, bar.label);
    if (bar.cleared) {
      label.setAttribute("aria-label", gettext("Cleared, {score} points", { score: bar.label }));
    }
    const row = make("tr", {}, label, make("td", {}, cell));
    row.classList.toggle("cleared", bar.cleared);
    row.classList.toggle("you", bar === yours);
    return row;
  });
  setChildren(find("#histogram"), rows);
}
