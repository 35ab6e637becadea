/** The deal of the day. A hint, or a draw taken back, ends a clean run. */

/**
 * @import { DailyView } from "../../net/protocol.js"
 * @import { Mode } from "../mode.js"
 * @import { Board } from "../types.js"
 */
import { dayName, RULES_NAMES } from "../../lib/format.js";
import { gettext } from "../../lib/i18n.js";
import { requestInZone } from "../../net/requests.js";
import { beatText, outcomeText } from "../words.js";

const dailyOf = (/** @type {Board} */ board) => /** @type {DailyView} */ (board.daily);
const pageOf = (/** @type {Board} */ board) =>
  `/daily/${dailyOf(board).date}/?rules=${board.rules}`;

const TAKING_BACK = gettext("Taking back a draw ends your clean run at this daily.");
/** For each kind of help: what it costs, and the button that takes it all the same. */
const FORFEITS = {
  hint: [gettext("A hint ends your clean run at this daily."), gettext("Show the hint")],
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
      "A clean finish you already have still stands; later ones go on the Open board only.",
    );
    const [title, no] = [gettext("Give up clean?"), gettext("Stay clean")];
    return { title, message: `${cost} ${kept}`, yes, no };
  },

  heading(board, { start, isCalm }) {
    const { date, par, clean, ranked } = dailyOf(board);
    const standing = clean ? gettext("Clean") : gettext("Not clean");
    return [
      gettext("Daily, {day}", { day: dayName(date, { day: "numeric", month: "short" }) }),
      RULES_NAMES[board.rules],
      isCalm ? "" : beatText(start.beat) || gettext("Coach’s score {score}", { score: par }),
      ranked ? standing : gettext("Unranked"),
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

  choices: (board) => [
    "share",
    "undo",
    { name: "leaderboards", label: gettext("Leaderboards"), href: pageOf(board) },
    "review",
  ],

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
