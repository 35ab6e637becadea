/** One month of the calendar, as a grid of links. */

import { make } from "../../lib/dom.js";
import { DAILY_RULES, dayName, RULES_NAMES } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { addDays, monthStart, weekday } from "./days.js";
import { dayResult } from "./words.js";

/**
 * @import { Calendar, Day } from "./types.js"
 * @typedef {{first: string, today: string, shown: string} & Pick<Calendar, "days" | "rested" | "months">} Year
 */

// Always the most that a month can need, so that paging does not move the rest of the page.
const WEEKS = 6;
const MEDALS = {
  bronze: gettext("Bronze medal"),
  silver: gettext("Silver medal"),
  gold: gettext("Gold medal"),
};

/**
 * @param {string} start the month's first day
 * @param {Year} year
 */
export function monthGrid(start, year) {
  const weeks = Array.from({ length: WEEKS }, (_, week) =>
    Array.from({ length: 7 }, (_, day) => addDays(start, week * 7 + day - weekday(start))),
  );
  const headings = weeks[0].map((date) => {
    const abbr = dayName(date, { weekday: "long" });
    return make("th", { scope: "col", abbr }, dayName(date, { weekday: "short" }));
  });
  const rows = weeks.map((dates) => {
    const cells = dates.map((date) => (monthStart(date) === start ? dayCell(date, year) : ""));
    return make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));
  });
  return make(
    "table",
    { role: "grid", class: "month" },
    make(
      "caption",
      {},
      dayName(start, { month: "long", year: "numeric" }),
      " ",
      medalOf(start, year.months),
    ),
    make("thead", {}, make("tr", {}, ...headings)),
    make("tbody", {}, ...rows),
  );
}

/**
 * How far the month of this date has come.
 * @param {string} date
 * @param {Calendar["months"]} months
 */
export function medalOf(date, months) {
  const month = months[date.slice(0, 7)];
  if (!month) return make("small", {});
  const cleared = ngettext("{count} day cleared", "{count} days cleared", month.cleared);
  if (!month.medal) return make("small", { class: "medal" }, cleared);
  return make("small", { class: `medal ${month.medal}` }, `${MEDALS[month.medal]} · ${cleared}`);
}

/**
 * @param {string} date
 * @param {Year} year
 */
function dayCell(date, { first, today, shown, days, rested }) {
  const number = String(Number(date.slice(8)));
  if (date < first || date > today) return make("span", { class: "day" }, number);

  const played = days.filter((day) => day.date === date);
  const name = dayName(date);
  const words = [date === today ? gettext("{date}, today", { date: name }) : name];
  const marks = make("span", { class: "marks" });
  for (const rules of DAILY_RULES) {
    const day = played.find((day) => day.rules === rules);
    marks.append(make("i", { class: day ? `mark ${markOf(day)}` : "mark" }));
    if (!day) continue;
    words.push(gettext("{rules}: {result}", { rules: RULES_NAMES[rules], result: dayResult(day) }));
  }
  const inStreak = played.some((day) => day.in_played_streak);
  if (inStreak) words.push(gettext("Streak day"));
  if (rested.includes(date)) words.push(gettext("Rest day"));

  const link = make("a", { class: "day", href: `/daily/${date}/`, tabindex: "-1" }, number, marks);
  link.dataset.date = date;
  link.title = words.join("\n");
  link.setAttribute("aria-label", words.join(". "));
  link.classList.toggle("in-streak", inStreak);
  link.classList.toggle("rested", rested.includes(date));
  if (date === shown) link.setAttribute("aria-current", "page");
  return link;
}

/** @param {Day} day */
function markOf({ best, cleared_in_time }) {
  if (cleared_in_time) return "cleared";
  return best?.cards_left === 0 ? "late" : "tried";
}
