/** The past year, a month at a time. The days are one tab stop, and arrow keys move among them. */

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

const panel = /** @type {HTMLDetailsElement} */ (find("#calendar"));
const month = find("#month");
const [earlier, later] = [find("#earlier"), find("#later")];
/** @type {Year | null} */
let year = null;
/** The day that holds the tab stop. Its month is on show. */
let cursor = "";
/** The month and the version that the days were last fetched for. */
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
  // Whoever is catching up on past deals needs the calendar for the next one.
  if (!year && shown < today) panel.open = true;
  year = next;
  render();
}

function render() {
  if (!year || !panel.open) return;
  const hadFocus = month.contains(document.activeElement);
  const start = monthStart(cursor);
  month.replaceChildren(monthGrid(start, year));
  earlier.setAttribute("aria-disabled", String(start === monthStart(year.first)));
  later.setAttribute("aria-disabled", String(start === monthStart(year.today)));
  placeTabStop(hadFocus);
  fetchDays();
}

/** Only for the month on show. */
async function fetchDays() {
  const until = addDays(monthStart(cursor, 1), -1);
  const query = new URLSearchParams({ until, count: "31", zone: ownZone });
  const wanted = query + version;
  if (wanted === fetchedFor) return;
  fetchedFor = wanted;
  month.setAttribute("aria-busy", "true");
  try {
    /** @type {Calendar} */
    const calendar = await (await request(`/api/calendar/?${query}`)).json();
    if (!year || wanted !== fetchedFor) return;
    Object.assign(year, { days: calendar.days, rested: calendar.rested, months: calendar.months });
    month.removeAttribute("aria-busy");
    render();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fetchedFor = "";
    window.setTimeout(fetchDays, RETRY_MS);
  }
}

/** @param {boolean} focus */
function placeTabStop(focus) {
  month.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  const link = find(`[data-date="${cursor}"]`, month);
  link.tabIndex = 0;
  if (focus) link.focus();
}

/**
 * @param {HTMLElement} button
 * @param {1 | -1} direction
 */
function turnPage(button, direction) {
  if (!year || button.getAttribute("aria-disabled") === "true") return;
  cursor = clamp(addMonths(cursor, direction), year.first, year.today);
  render();
}

month.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (!year || !step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const from = /** @type {HTMLElement} */ (event.target).dataset.date ?? cursor;
  cursor = clamp(step(from), year.first, year.today);
  if (month.querySelector(`[data-date="${cursor}"]`)) placeTabStop(true);
  else render();
});
earlier.addEventListener("click", () => turnPage(earlier, -1));
later.addEventListener("click", () => turnPage(later, 1));
panel.addEventListener("toggle", render);
