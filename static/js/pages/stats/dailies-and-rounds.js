/** The player's dailies and rounds. */

import { find, make, setChildren, setText, tableRow } from "../../lib/dom.js";
import { DAILY_RULES, dayName, NOTHING, RULES } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { dayResult } from "../daily/words.js";
import { figure } from "../rounds/golf.js";
import { showRounds } from "../rounds/list.js";

/**
 * @import { PlayerRecord } from "../../lib/record.js"
 * @import { Day, Progress } from "../../net/api.js"
 */

const FIRST_DAYS = 7;

/** @param {Progress} progress */
export function showDays({ days }) {
  const dates = [...new Set(days.map((day) => day.date))].sort().reverse();
  const more = find("#more-days");
  const render = () => {
    const all = more.getAttribute("aria-expanded") === "true";
    const rows = (all ? dates : dates.slice(0, FIRST_DAYS)).map((date) => dayRow(date, days));
    setChildren(find("#days"), rows);
    setText(
      more,
      all
        ? gettext("Show fewer")
        : ngettext("Show the last day played", "Show the last {count} days played", dates.length),
    );
  };
  more.onclick = () => {
    more.setAttribute("aria-expanded", String(more.getAttribute("aria-expanded") !== "true"));
    render();
  };
  more.hidden = dates.length <= FIRST_DAYS;
  find("#days-table").hidden = dates.length === 0;
  find("#days-empty").hidden = dates.length > 0;
  render();
}

/**
 * @param {string} date
 * @param {Day[]} days
 */
function dayRow(date, days) {
  const name = dayName(date, { day: "numeric", month: "short", year: "numeric" });
  const cells = DAILY_RULES.map((rules) => {
    const day = days.find((day) => day.date === date && day.rules === rules);
    if (!day) return NOTHING;
    const tone = day.cleared_in_time ? "result cleared" : "result";
    return make("span", { class: tone }, dayResult(day));
  });
  return tableRow(make("a", { href: `/daily/${date}/` }, name), cells);
}

/** The list is left as it is if the server does not answer. */
export async function showOwnRounds() {
  find("#rounds-empty").hidden = (await showRounds()) > 0;
}

/** @param {PlayerRecord["round_bests"]} bests */
export function showRoundBests(bests) {
  const lengths = [...new Set(bests.map((best) => best.holes))].sort((a, b) => a - b);
  const rows = lengths.map((holes) => {
    const cells = RULES.map((rules) => {
      const best = bests.find((best) => best.holes === holes && best.rules === rules);
      return best ? figure(best.total) : NOTHING;
    });
    return tableRow(ngettext("{count} hole", "{count} holes", holes), cells);
  });
  find("#bests-table").hidden = rows.length === 0;
  setChildren(find("#bests"), rows);
}
