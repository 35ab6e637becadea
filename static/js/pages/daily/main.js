/** The daily page: follows one day over the socket, and hands each frame to the page's parts. */

import { find, setChildren, setText } from "../../lib/dom.js";
import { DAILY_RULES, dayName, number } from "../../lib/format.js";
import { gettext } from "../../lib/i18n.js";
import { streakNews } from "../../lib/streak-news.js";
import { request } from "../../net/api.js";
import { connect } from "../../net/live.js";
import { requestInZone } from "../../net/requests.js";
import { offerRename, showName } from "../parts/name.js";
import { dayCount } from "../parts/streaks.js";
import { showCalendar } from "./calendar.js";
import { choicesFor, offerChoices } from "./choices.js";
import { followClubs } from "./clubs.js";
import { countDown } from "./countdown.js";
import { showDeal, showOtherDay } from "./deal.js";
import { showLeaderboard } from "./leaderboard.js";
import { medalOf } from "./month.js";
import { updateRanks } from "./ranks.js";

/**
 * @import { Frame } from "../../net/socket.js"
 * @import { Calendar, Standings } from "./types.js"
 */

const RETRY_MS = 5000;
const QUARTER_HOUR_MS = 900_000;
/** @type {Intl.DateTimeFormatOptions} */
const DATE_PARTS = { weekday: "long", day: "numeric", month: "long" };

/** Absent on /daily/, which moves on with the day. */
const fixedDate = find("#daily").dataset.date;
/** @type {Standings | null} */
let latest = null;
/** What the streaks were last fetched for. */
let streaksKey = "";
/** Rises each time the page follows the day afresh, when any result may have changed. */
let visits = 0;
let retry = 0;

const socket = connect({ onOpen: watch, onPush: receive });

async function watch() {
  clearTimeout(retry);
  visits += 1;
  let reply = await requestInZone(socket, "watch", { date: fixedDate }, { resend: false });
  if (fixedDate && reply.code === "not_allowed") {
    // A friend further east sent a link to a date that has not begun here. Today's frames say when.
    reply = await requestInZone(socket, "watch", {}, { resend: false });
  }
  if (reply.code === "disconnected") return;
  if (reply.code === "rate_limited" || reply.code === "not_allowed")
    retry = window.setTimeout(watch, RETRY_MS);
  receive(reply);
}

function refresh() {
  if (socket.connection === "online" && !document.hidden) watch();
}

/** @param {Frame} frame */
function receive(frame) {
  if (frame.type === "error") setText(find("#trouble"), frame.message);
  if (frame.type === "ranks" && latest) {
    updateRanks(latest, frame);
    render();
  }
  if (frame.type !== "standings") return;
  const standings = frame;
  const { date, today } = standings;
  setText(find("#trouble"), "");
  const wanted = fixedDate ?? today;
  const isEarly = date !== wanted && today < wanted;
  find("#day").hidden = isEarly;
  if (isEarly) {
    showOtherDay(gettext("This deal opens at midnight, once its day begins for you."));
  } else if (date !== wanted) {
    watch();
  } else {
    showNews(standings);
    if (latest?.date !== date) find("#shared").replaceChildren();
    latest = standings;
    render();
    followOwnResults(standings);
  }
  countDown(standings, refresh);
}

/**
 * A new day is announced until the player has begun it.
 * @param {Standings} standings
 */
function showNews({ date, today, deals }) {
  const isBegun = date === today && DAILY_RULES.some((rules) => deals[rules].you.state !== "new");
  if (isBegun || !latest || today < latest.today) setText(find("#news"), "");
  else if (latest.today < today) {
    const words = gettext("A new day: the deal for {date} is ready.", { date: dayName(today) });
    setText(find("#news"), words);
  }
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
async function followOwnResults({ today, date, zone, deals, now_ms }) {
  const yours = DAILY_RULES.map((rules) => [deals[rules].you.state, deals[rules].you.best]);
  const results = JSON.stringify([visits, today, yours]);
  showCalendar(today, date, zone, results);
  // A date that is still open closes on a quarter of an hour, when a frame always comes.
  const key = results + (find("#still-open").hidden ? "" : Math.floor(now_ms / QUARTER_HOUR_MS));
  if (key === streaksKey) return;
  streaksKey = key;
  /** @type {Calendar | null} */
  const calendar = await request(`/api/calendar/?${new URLSearchParams({ zone, count: "0" })}`)
    .then((response) => response.json())
    .catch(() => null);
  if (key !== streaksKey) return;
  if (!calendar) {
    retry = window.setTimeout(refresh, RETRY_MS);
    return;
  }
  showName(calendar.name);
  setText(find("#days-played"), dayCount(calendar.played_streak.current));
  setText(find("#days-in-all"), number(calendar.dates_played));
  setText(find("#streak-news"), streakNews(calendar));
  showThisMonth(calendar);
  showStillOpen(date === today ? calendar.still_open : null);
}

/** @param {Calendar} calendar */
function showThisMonth({ today, months }) {
  const medal = medalOf(today, months);
  if (medal.textContent) medal.prepend(`${dayName(today, { month: "long" })} · `);
  setChildren(find("#this-month"), [medal]);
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
