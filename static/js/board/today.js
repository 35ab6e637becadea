/** The player's dailies as they stand today, and the sign that today's deal is waiting. */

/**
 * @import { Calendar } from "../pages/daily/types.js"
 * @import { Session } from "./session/session.js"
 * @import { Board } from "./types.js"
 */
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { request } from "../net/api.js";
import { cardsAtRest } from "./motion.js";

const MINUTE_MS = 60_000;
const tab = find('.site-nav a[href="/daily/"]');
const line = find(".ending-daily");
const link = find("a", line);

/** @type {Calendar | null} */
let fetched = null;
/** How far the server's clock is ahead of the device's. */
let aheadMs = 0;
/** The state of play that was last asked about. Empty when it is due to be asked again. */
let asked = "";
let latestRequest = 0;

/** Null until the server has said, and again from the end of its day. */
export function calendarNow() {
  const now_ms = Date.now() + aheadMs;
  return fetched && now_ms < fetched.next_day_ms ? { ...fetched, now_ms } : null;
}

/** @type {(session: Session, repaint: () => void) => void} */
export function followCalendar(session, repaint) {
  let timer = 0;

  async function refresh() {
    const { board, isAttached, isConfirmed } = session;
    if (fetched && !calendarNow()) [fetched, asked] = [null, ""];
    if (document.hidden || !board || !isAttached || !isConfirmed) return;
    const state = board.daily ? [board.game, board.version > 0, board.status].join() : "any";
    if (state === asked) return;
    asked = state;
    const thisRequest = ++latestRequest;
    // Finding the time zone is slow the first time.
    await cardsAtRest();
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const reply = await request(`/api/calendar/?${new URLSearchParams({ zone, count: "0" })}`)
      .then((response) => response.json())
      .catch(() => null);
    if (thisRequest !== latestRequest) return;
    fetched = reply;
    if (reply) aheadMs = reply.now_ms - Date.now();
    else asked = "";
    update();
  }

  /** Only the end of the day changes anything, but an ended daily counts the minutes to it. */
  function update() {
    repaint();
    clearTimeout(timer);
    const calendar = calendarNow();
    if (!calendar) return;
    const { daily, status } = session.board ?? {};
    const longest = daily && status !== "playing" ? MINUTE_MS : Infinity;
    const wait = Math.min(calendar.next_day_ms - calendar.now_ms, longest);
    timer = window.setTimeout(() => {
      update();
      refresh();
    }, wait);
  }

  session.listeners.add(refresh);
  // The daily may have been played in another tab meanwhile.
  document.addEventListener("visibilitychange", () => {
    asked = "";
    refresh();
  });
}

/** @param {Board | null} board A dot on the Daily tab, and a line on the end panel. */
export function showDailySign(board) {
  const calendar = calendarNow();
  const isWaiting = calendar?.waiting.length === 2 && board?.daily?.date !== calendar.today;
  line.hidden = !isWaiting || !!board?.hole;
  if (calendar) link.setAttribute("href", `/daily/${calendar.today}/classic/`);
  tab.classList.toggle("is-waiting", isWaiting);
  tab.title = isWaiting ? gettext("Today’s deal is waiting") : "";
  placeDailySign();
}

/** Only one of the two is the page's `daily` control: the line, while it is in sight. */
export function placeDailySign() {
  const sign = tab.matches(".is-waiting") && (link.closest("[hidden]") ? tab : link);
  for (const each of [tab, link]) {
    if (each === sign) each.dataset.action = "daily";
    else delete each.dataset.action;
  }
}
