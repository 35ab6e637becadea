/** The daily page: follows one day over the socket, and hands each frame to the page's parts. */

import { find, setText } from "../../lib/dom.js";
import { DAILY_RULES, dayName, localTime } from "../../lib/format.js";
import { keepRecord } from "../../lib/record.js";
import { fetchProgress } from "../../net/api.js";
import { connect } from "../../net/live.js";
import { offerRename, showName } from "../parts/name.js";
import { showStreaks } from "../parts/streaks.js";
import { showCalendar } from "./calendar.js";
import { countDown } from "./countdown.js";
import { showDeals } from "./deals.js";
import { showField } from "./field.js";

/**
 * @import { Frame } from "../../net/socket.js"
 * @import { Day } from "../../net/api.js"
 * @import { Standings } from "./standings.js"
 */

const RETRY_MS = 5000;

/** Absent on /daily/, which moves on with the day. */
const fixedDate = find("#daily").dataset.date;
/** @type {Standings | null} */
let latest = null;
/** @type {Day[]} */
let days = [];
/** What the streak and the calendar were last fetched for. */
let progressKey = "";
let retry = 0;

const socket = connect({ onOpen: watch, onPush: receive });

async function watch() {
  clearTimeout(retry);
  const reply = await socket.request("watch", { date: fixedDate }, { resend: false });
  if (reply.code === "disconnected") return;
  setText(find("#trouble"), reply.type === "error" ? reply.message : "");
  if (reply.code === "rate_limited") retry = window.setTimeout(watch, RETRY_MS);
  receive(reply);
}

function refresh() {
  if (socket.connection === "online" && !document.hidden) watch();
}

/** @param {Frame} frame */
function receive(frame) {
  if (frame.type === "working" && !latest) setText(find("#field-empty"), frame.message);
  if (frame.type !== "standings") return;
  const standings = /** @type {Frame & Standings} */ (frame);
  if (latest && latest.today !== standings.today) {
    setText(find("#news"), `A new day: the deals for ${dayName(standings.today)} are ready.`);
  }
  latest = standings;
  if (!fixedDate && standings.date !== standings.today) {
    watch();
    return;
  }
  showDay(standings);
  showDeals(standings);
  showField(standings);
  countDown(standings, refresh);
  showCalendar(standings.today, standings.date, days);
  followProgress(standings);
}

/** @param {Standings} standings */
function showDay({ date, today, now_ms, ranked_until_ms }) {
  setText(find("#date"), `${dayName(date, { weekday: "long" })} ${dayName(date)}`);
  find("#past-day").hidden = date === today;
  find("#grace").hidden = now_ms >= ranked_until_ms;
  setText(find("#grace-ends"), localTime(ranked_until_ms));
}

/**
 * Other players' results change neither the streak nor the calendar, so they fetch nothing.
 * @param {Standings} standings
 */
async function followProgress({ today, date, deals }) {
  const yours = DAILY_RULES.map((rules) => [deals[rules].you.state, deals[rules].you.best]);
  const key = JSON.stringify([today, yours]);
  if (key === progressKey) return;
  progressKey = key;
  const progress = await fetchProgress().catch(() => null);
  if (key !== progressKey) return;
  if (!progress) {
    progressKey = "";
    retry = window.setTimeout(refresh, RETRY_MS);
    return;
  }
  keepRecord(progress.record);
  days = progress.days;
  showName(progress.name);
  showCalendar(today, date, days);
  showStreaks(progress.streak);
  find("#streak-flag").hidden = progress.streak.current === 0;
  setText(find("#streak-flag"), `${progress.streak.current}-day streak`);
}

offerRename(refresh);
// A sleeping device stops the countdown's clock, so ask the time again on waking.
document.addEventListener("visibilitychange", refresh);
