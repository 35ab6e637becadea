/** The deal of the day. A hint, or a draw taken back, counts as help. */

/**
 * @import { DailyView } from "../../net/protocol.js"
 * @import { Calendar } from "../../pages/daily/types.js"
 * @import { Choice, Mode } from "../mode.js"
 * @import { Board } from "../types.js"
 */
import { dayName, RULES_NAMES } from "../../lib/format.js";
import { gettext, LANGUAGE, ngettext } from "../../lib/i18n.js";
import { streakNews } from "../../lib/streak-news.js";
import { requestInZone } from "../../net/requests.js";
import { beatText, outcomeText } from "../words.js";

const dailyOf = (/** @type {Board} */ board) => /** @type {DailyView} */ (board.daily);
const pageOf = (/** @type {Board} */ board) =>
  `/daily/${dailyOf(board).date}/?rules=${board.rules}`;

const TAKING_BACK = gettext("Taking back a draw counts as help.");
/** For each kind of help: what it costs, and the button that takes it all the same. */
const FORFEITS = {
  hint: [gettext("A hint counts as help."), gettext("Show the hint")],
  undo: [TAKING_BACK, gettext("Undo the draw")],
  restart: [TAKING_BACK, gettext("Restart")],
};

/** @type {Partial<Mode>} */
export default {
  open: (socket, { rules, given }) => requestInZone(socket, "daily", { rules, date: given?.date }),

  warning(board, help) {
    const { clean, ranked } = dailyOf(board);
    if (!clean || !ranked) return null;
    const [cost, yes] = FORFEITS[help];
    const kept = gettext(
      "Later finishes are ranked only under “All games”. One that you already have without help still stands.",
    );
    const [title, no] = [gettext("Go on with help?"), gettext("Stay without help")];
    return { title, message: `${cost} ${kept}`, yes, no };
  },

  heading(board, { start, isCalm }) {
    const { date, clean, ranked } = dailyOf(board);
    const standing = clean ? gettext("Without help") : gettext("With help");
    return [
      gettext("Daily, {day}", { day: dayName(date, { day: "numeric", month: "short" }) }),
      RULES_NAMES[board.rules],
      ranked ? standing : gettext("Unranked"),
      isCalm ? "" : beatText(start.beat),
    ];
  },

  summary(board, { isCalm }) {
    const { par, perfect } = dailyOf(board);
    if (board.status !== "won" || isCalm) return [outcomeText(board)];
    return [
      outcomeText(board),
      gettext("The coach’s score is {score}.", { score: par }),
      board.score === perfect ? gettext("Yours is a perfect score.") : "",
    ];
  },

  truth: ({ sealed }) => (sealed ? gettext("This deal can be won: the coach cleared it.") : null),

  footnote(board, { calendar }) {
    if (!calendar || calendar.today !== dailyOf(board).date) return "";
    const days = calendar.played_streak.current;
    const isWorthSaying = days > 1 && !calendar.milestone;
    return [
      isWorthSaying && ngettext("{count} day in a row.", "{count} days in a row.", days),
      streakNews(calendar),
      nextDealText(calendar),
    ]
      .filter(Boolean)
      .join(" ");
  },

  choices(board, { calendar }) {
    const ranks = { name: "leaderboards", label: gettext("Leaderboards"), href: pageOf(board) };
    const other = otherDaily(board, calendar);
    if (board.status === "won") return ["share", ...other, ranks, "review"];
    const again = { name: "restart", label: gettext("Try again") };
    return [again, other[0] ?? ranks, "share", "review"];
  },

  share: (board) => ({
    text: dailyOf(board).share ?? "",
    url: board.sealed ? pageOf(board) : undefined,
  }),

  pauseNote: (board) =>
    dailyOf(board).ranked && board.version > 0
      ? gettext("The leaderboards count the time since your first move, pauses included.")
      : "",

  leaving: gettext("This daily is saved. You can come back to it from the Daily page."),
};

/** @type {(board: Board, calendar: Calendar | null) => Choice[]} Today's, if it is still unplayed. */
function otherDaily(board, calendar) {
  if (calendar?.today !== dailyOf(board).date) return [];
  return calendar.waiting
    .filter((rules) => rules !== board.rules)
    .map((rules) => ({
      name: "other-daily",
      label: rules === "classic" ? gettext("Classic daily") : gettext("Relaxed daily"),
      href: `/daily/${calendar.today}/${rules}/`,
    }));
}

/** @param {Calendar} calendar */
function nextDealText({ now_ms, next_day_ms }) {
  const minutes = Math.ceil((next_day_ms - now_ms) / 60_000);
  const format = new Intl.RelativeTimeFormat(LANGUAGE);
  const when =
    minutes < 90
      ? format.format(minutes, "minute")
      : format.format(Math.round(minutes / 60), "hour");
  // Translators: {when} is, for example, "in 3 hours".
  return gettext("Next deal {when}.", { when });
}
