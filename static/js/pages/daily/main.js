/** The daily page: follows one day over the socket, and hands each frame to the page's parts. */

import { find, setText } from "../../lib/dom.js";
import { DAILY_RULES, dayName } from "../../lib/format.js";
import { gettext } from "../../lib/i18n.js";
import { request } from "../../net/api.js";
import { connect } from "../../net/live.js";
import { requestInZone } from "../../net/requests.js";
import { offerRename, showName } from "../parts/name.js";
import { dayCount, showStreaks } from "../parts/streaks.js";
import { showCalendar } from "./calendar.js";
import { choicesFor, offerChoices } from "./choices.js";
import { followClubs } from "./clubs.js";
import { countDown } from "./countdown.js";
import { showDeal, showOtherDay } from "./deal.js";
import { showLeaderboard } from "./leaderboard.js";

/**
 * @import { Frame } from "../../net/socket.js"
 * @import { Calendar, Day, Standings } from "./types.js"
 */

const RETRY_MS = 5000;
/** @type {Intl.DateTimeFormatOptions} */
const DATE_PARTS = { weekday: "long", day: "numeric", month: "long" };

/** Absent on /daily/, which moves on with the day. */
const fixedDate = find("#daily").dataset.date;
/** @type {Standings | null} */
let latest = null;
/** @type {Day[]} */
let days = [];
/** What the calendar was last fetched for. */
let calendarKey = "";
let retry = 0;

const socket = connect({ onOpen: watch, onPush: receive });

async function watch() {
  clearTimeout(retry);
  calendarKey = "";
  const reply = await requestInZone(socket, "watch", { date: fixedDate }, { resend: false });
  if (reply.code === "disconnected") return;
  // A friend further east can send a link to a date that has not begun here.
  const isEarly = reply.code === "not_allowed";
  find("#day").hidden = isEarly;
  if (isEarly) showOtherDay(gettext("This deal opens at midnight, once its day begins for you."));
  setText(find("#trouble"), reply.type === "error" && !isEarly ? reply.message : "");
  if (reply.code === "rate_limited") retry = window.setTimeout(watch, RETRY_MS);
  receive(reply);
}

function refresh() {
  if (socket.connection === "online" && !document.hidden) watch();
}

/** @param {Frame} frame */
function receive(frame) {
  if (frame.type !== "standings") return;
  const standings = /** @type {Frame & Standings} */ (frame);
  if (latest && latest.today < standings.today) {
    const date = dayName(standings.today);
    setText(find("#news"), gettext("A new day: the deal for {date} is ready.", { date }));
  }
  latest = standings;
  if (!fixedDate && standings.date !== standings.today) {
    watch();
    return;
  }
  render();
  countDown(standings, refresh);
  showCalendar(standings.today, standings.date, days);
  followCalendar(standings);
}

function render() {
  if (!latest) return;
  const { date, today } = latest;
  const { rules, board } = choicesFor(latest);
  const year = date.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  setText(find("#date"), dayName(date, { ...DATE_PARTS, year }));
  showDeal(latest, rules);
  followClubs(latest, rules);
  showLeaderboard(latest, rules, board);
}

/**
 * Other players' results change neither the streaks nor the calendar, so they fetch nothing.
 * @param {Standings} standings
 */
async function followCalendar({ today, date, zone, deals }) {
  const yours = DAILY_RULES.map((rules) => [deals[rules].you.state, deals[rules].you.best]);
  const key = JSON.stringify([today, yours]);
  if (key === calendarKey) return;
  calendarKey = key;
  /** @type {Calendar | null} */
  const calendar = await request(`/api/calendar/?${new URLSearchParams({ zone })}`)
    .then((response) => response.json())
    .catch(() => null);
  if (key !== calendarKey) return;
  if (!calendar) {
    retry = window.setTimeout(refresh, RETRY_MS);
    return;
  }
  days = calendar.days;
  showName(calendar.name);
  showCalendar(today, date, days);
  showStreaks(calendar);
  setText(find("#days-played"), dayCount(calendar.played_streak.current));
  setText(find("#days-cleared"), dayCount(calendar.streak.current));
  showStillOpen(date === today ? calendar.still_open : null);
}

/** @param {string | null} date One that the player has not played, and can still be ranked in. */
function showStillOpen(date) {
  find("#still-open").hidden = !date;
  if (!date) return;
  const link = find("#still-open a");
  link.setAttribute("href", `/daily/${date}/`);
  const words = gettext("The deal for {date} still counts for you.", {
    date: dayName(date, DATE_PARTS),
  });
  setText(link, words);
}

offerChoices(() => {
  find("#shared").replaceChildren();
  render();
});
offerRename(refresh);
// A sleeping device stops the countdown's clock, and may wake in another zone.
document.addEventListener("visibilitychange", refresh);
