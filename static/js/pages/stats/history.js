/** The player's dailies and rounds. */

import { find, make, setChildren, setText, tableRow } from "../../lib/dom.js";
import { count, DAILY_RULES, dayName, NOTHING, number, RULES_NAMES } from "../../lib/format.js";
import { showStreaks } from "../parts/streaks.js";

/**
 * @import { PlayerRecord } from "../../lib/record.js"
 * @import { Day, Progress, Round } from "../../net/api.js"
 */

const FIRST_DAYS = 7;
const FINISHED_ROUNDS = 3;

/** @param {Progress} progress */
export function showDays({ days, streak }) {
  showStreaks(streak);
  const dates = [...new Set(days.map((day) => day.date))].sort().reverse();
  const more = find("#more-days");
  const render = () => {
    const all = more.getAttribute("aria-expanded") === "true";
    const rows = (all ? dates : dates.slice(0, FIRST_DAYS)).map((date) => dayRow(date, days));
    setChildren(find("#days"), rows);
    setText(more, all ? "Show fewer" : `Show all ${count(dates.length, "day")}`);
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
    if (!day?.best) return day ? "Started" : NOTHING;
    const { cards_left, score } = day.best;
    const ending = (cards_left ? `${cards_left} left` : "Cleared") + (day.ranked ? "" : " later");
    const tone = cards_left ? "result" : "result cleared";
    return make("span", { class: tone }, make("small", {}, ending), " ", number(score));
  });
  return tableRow(make("a", { href: `/daily/${date}/` }, name), cells);
}

/** @param {Round[]} rounds */
export function showRounds(rounds) {
  find("#rounds-empty").hidden = rounds.length > 0;
  const newest = [...rounds].sort((a, b) => b.expires_ms - a.expires_ms);
  const finished = newest.filter(isFinished).slice(0, FINISHED_ROUNDS);
  const shown = [...newest.filter((round) => !isFinished(round)), ...finished];
  setChildren(find("#rounds"), shown.map(roundItem));
}

/** @param {Round} round */
function isFinished({ strokes, holes }) {
  return strokes.length === holes;
}

/** @param {Round} round */
function roundItem({ round, rules, holes, strokes, expires_ms }) {
  const total = strokes.reduce((sum, hole) => sum + hole, 0);
  const until = new Date(expires_ms).toLocaleDateString("en-GB", { day: "numeric", month: "long" });
  const sofar = strokes.length ? `, total ${signed(total)}` : "";
  const state =
    strokes.length === holes
      ? `Finished${sofar}`
      : `On hole ${strokes.length + 1}${sofar}. Open until ${until}`;
  const link = make(
    "a",
    { href: `/round/${encodeURIComponent(round)}/` },
    make("strong", {}, `${count(holes, "hole")}, ${RULES_NAMES[rules]}`),
    " ",
    make("span", { class: "muted small" }, state),
  );
  return make("li", {}, link);
}

/** @param {PlayerRecord["round_bests"]} bests */
export function showRoundBests(bests) {
  const lengths = [...new Set(bests.map((best) => best.holes))].sort((a, b) => a - b);
  const rows = lengths.map((holes) => {
    const cells = DAILY_RULES.map((rules) => {
      const best = bests.find((best) => best.holes === holes && best.rules === rules);
      return best ? signed(best.total) : NOTHING;
    });
    return tableRow(count(holes, "hole"), cells);
  });
  find("#bests-table").hidden = rows.length === 0;
  setChildren(find("#bests"), rows);
}

/** @param {number} strokes */
function signed(strokes) {
  return String(strokes).replace("-", "−");
}
