/** The past year, as many months at a time as fit. It is one tab stop; arrow keys do the rest. */

import { find } from "../../lib/dom.js";
import { Refusal } from "../../lib/refusal.js";
import { request } from "../../net/api.js";
import { addDays, addMonths, clamp, monthStart, weekday } from "./days.js";
import { monthGrid } from "./month.js";

/**
 * @import { Calendar } from "./types.js"
 * @import { Year } from "./month.js"
 */

/** @type {Record<string, (date: string) => string>} */
const STEPS = {
  ArrowLeft: (date) => addDays(date, -1),
  ArrowRight: (date) => addDays(date, 1),
  ArrowUp: (date) => addDays(date, -7),
  ArrowDown: (date) => addDays(date, 7),
  Home: (date) => addDays(date, -weekday(date)),
  End: (date) => addDays(date, 6 - weekday(date)),
  PageUp: (date) => addMonths(date, -1),
  PageDown: (date) => addMonths(date, 1),
};

const RETRY_MS = 5000;

const months = find("#months");
const [earlier, later] = [find("#earlier"), find("#later")];
/** @type {Year | null} */
let year = null;
/** The day that holds the tab stop. */
let cursor = "";
/** The first day of the last month on show. */
let lastMonth = "";
let monthsShown = 0;
/** The months and the version that the days were last fetched for. */
let fetchedFor = "";
let version = "";
let ownZone = "";

/**
 * @param {string} today
 * @param {string} shown the day that the page is about
 * @param {string} zone
 * @param {string} ownResults changes whenever the player's results may have
 */
export function showCalendar(today, shown, zone, ownResults) {
  if (year?.today === today && year.shown === shown && version === ownResults) return;
  [version, ownZone] = [ownResults, zone];
  const next = {
    days: [],
    rested: [],
    months: {},
    ...year,
    first: addMonths(today, -12),
    today,
    shown,
  };
  const isSameDay = year?.shown === shown;
  cursor = clamp(isSameDay ? cursor : shown, next.first, today);
  if (!isSameDay) lastMonth = monthStart(cursor);
  year = next;
  render();
}

/** The style sheet decides how many months fit. */
function monthsThatFit() {
  return Number(getComputedStyle(months).getPropertyValue("--months"));
}

function render() {
  if (!year) return;
  const known = year;
  const hadFocus = months.contains(document.activeElement);
  monthsShown = monthsThatFit();
  const [earliest, latest] = [monthStart(year.first, monthsShown - 1), monthStart(year.today)];
  const withCursor = clamp(lastMonth, monthStart(cursor), monthStart(cursor, monthsShown - 1));
  lastMonth = clamp(withCursor, earliest, latest);

  const starts = Array.from({ length: monthsShown }, (_, back) => monthStart(lastMonth, -back));
  months.replaceChildren(...starts.reverse().map((start) => monthGrid(start, known)));
  earlier.setAttribute("aria-disabled", String(lastMonth === earliest));
  later.setAttribute("aria-disabled", String(lastMonth === latest));
  placeTabStop(hadFocus);
  fetchDays();
}

/** Only for the months on show. */
async function fetchDays() {
  const until = addDays(monthStart(lastMonth, 1), -1);
  const query = new URLSearchParams({ until, count: String(31 * monthsShown), zone: ownZone });
  const wanted = query + version;
  if (wanted === fetchedFor) return;
  fetchedFor = wanted;
  months.setAttribute("aria-busy", "true");
  try {
    /** @type {Calendar} */
    const calendar = await (await request(`/api/calendar/?${query}`)).json();
    if (!year || wanted !== fetchedFor) return;
    Object.assign(year, { days: calendar.days, rested: calendar.rested, months: calendar.months });
    months.removeAttribute("aria-busy");
    render();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fetchedFor = "";
    window.setTimeout(fetchDays, RETRY_MS);
  }
}

/** @param {boolean} focus */
function placeTabStop(focus) {
  months.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  const link = find(`[data-date="${cursor}"]`, months);
  link.tabIndex = 0;
  if (focus) link.focus();
}

/**
 * @param {HTMLElement} button
 * @param {1 | -1} direction
 */
function turnPage(button, direction) {
  if (!year || button.getAttribute("aria-disabled") === "true") return;
  lastMonth = monthStart(lastMonth, direction * monthsShown);
  cursor = clamp(addMonths(cursor, direction * monthsShown), year.first, year.today);
  render();
}

months.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (!year || !step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const from = /** @type {HTMLElement} */ (event.target).dataset.date ?? cursor;
  cursor = clamp(step(from), year.first, year.today);
  if (months.querySelector(`[data-date="${cursor}"]`)) placeTabStop(true);
  else render();
});
earlier.addEventListener("click", () => turnPage(earlier, -1));
later.addEventListener("click", () => turnPage(later, 1));
addEventListener("resize", () => monthsThatFit() === monthsShown || render());
