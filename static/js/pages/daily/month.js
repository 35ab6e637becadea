/** One month of the calendar, as a grid of links. */

import { make } from "../../lib/dom.js";
import { DAILY_RULES, dayName, outcome, RULES_NAMES } from "../../lib/format.js";
import { addDays, monthStart, weekday } from "./days.js";

/**
 * @import { Day } from "../../net/api.js"
 * @typedef {{first: string, today: string, shown: string, days: Day[]}} Year
 */

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
// Always the most that a month can need, so that paging does not move the rest of the page.
const WEEKS = 6;

/**
 * @param {string} start the month's first day
 * @param {Year} year
 */
export function monthGrid(start, year) {
  const headings = WEEKDAYS.map((day) => make("th", { scope: "col", abbr: day }, day.slice(0, 2)));
  const weeks = Array.from({ length: WEEKS }, (_, week) => {
    const dates = WEEKDAYS.map((_, day) => addDays(start, week * 7 + day - weekday(start)));
    const cells = dates.map((date) => (monthStart(date) === start ? dayMark(date, year) : ""));
    return make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));
  });
  return make(
    "table",
    { role: "grid", class: "month" },
    make("caption", {}, dayName(start, { month: "long", year: "numeric" })),
    make("thead", {}, make("tr", {}, ...headings)),
    make("tbody", {}, ...weeks),
  );
}

/**
 * @param {string} date
 * @param {Year} year
 */
function dayMark(date, { first, today, shown, days }) {
  const number = String(Number(date.slice(8)));
  if (date < first || date > today) return make("span", { class: "day" }, number);

  const played = days.filter((day) => day.date === date);
  const words = [dayName(date) + (date === today ? ", today" : "")];
  const marks = make("span", { class: "marks" });
  for (const rules of DAILY_RULES) {
    const day = played.find((day) => day.rules === rules);
    const kind = day?.best?.cards_left === 0 ? "cleared" : "tried";
    marks.append(make("i", { class: day ? `mark ${kind}` : "mark" }));
    if (day) words.push(`${RULES_NAMES[rules]}: ${day.best ? outcome(day.best) : "Started"}`);
  }
  const inTime = played.some((day) => day.cleared_in_time);
  if (inTime) words.push("A streak day");

  const link = make("a", { class: "day", href: `/daily/${date}/`, tabindex: "-1" }, number, marks);
  link.dataset.date = date;
  link.title = words.join("\n");
  link.setAttribute("aria-label", words.join(". "));
  link.classList.toggle("in-time", inTime);
  if (date === shown) link.setAttribute("aria-current", "page");
  return link;
}
