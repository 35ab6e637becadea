/**
 * What the board asks of a kind of game. The kind NAME answers in `modes/NAME.js`, whose default
 * export has the answers that differ from DEFAULTS. Importing a mode must not touch the page.
 */

/**
 * @import { PlayerRecord } from "../lib/record.js"
 * @import { Frame, Requester } from "../net/socket.js"
 * @import { Calendar } from "../pages/daily/types.js"
 * @import { Actions } from "./actions.js"
 * @import { Question } from "./dialog.js"
 * @import { Session } from "./session/session.js"
 * @import { Board, BoardView, Start, Step } from "./types.js"
 */
import { cardsLeft } from "../engine/position.js";
import { outcome, RULES_NAMES } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import ordinary from "./modes/ordinary.js";
import { outcomeText } from "./words.js";

/**
 * @typedef {{name: string, label: string, href?: string}} Choice
 *   A link on the end panel or, without `href`, a button for the action `name`.
 *
 * @typedef {object} Context
 * @property {Session} session
 * @property {Start} start
 * @property {PlayerRecord | null} record
 * @property {Calendar | null} calendar
 * @property {boolean} isCalm The player wants to hear of no score.
 *
 * @typedef {object} Mode
 * @property {boolean} isDealtHere The device deals it by number. Such a game goes to the server by
 *   `sync`, and can be the current game.
 * @property {(socket: Requester, start: Start) => Promise<Frame>} open Asks for the address's game.
 * @property {(start: Start) => string | null} exit Where to go if the server refuses that.
 * @property {(board: Board, context: Context) => string | null} address Null keeps the page's own.
 * @property {(board: BoardView) => string[]} stock Its cards if they are no secret, next draw first.
 * @property {(board: Board) => boolean} isClosed Whether it takes no more steps.
 * @property {(board: Board, step: Step) => string | null} refusal Why a legal step is not allowed.
 * @property {(board: Board) => string | null} hintRefusal
 * @property {(board: Board, help: "hint" | "undo" | "restart") => Question | null} warning
 *   What to ask before a hint, or before a draw is taken back.
 * @property {(board: Board, context: Context) => string[]} heading A title, and the facts under it.
 * @property {(board: Board, context: Context) => string[]} summary The end panel's sentences.
 * @property {(board: Board, context: Context) => string} footnote A quiet line under them.
 * @property {(board: Board) => string | null} truth About a loss. Null asks if it could be won.
 * @property {(board: Board, context: Context) => (Choice | "share" | "undo" | "review")[]} choices
 *   On the end panel. The first is its main action.
 * @property {(board: Board) => {text: string, url?: string}} share Without `url`, a replay's link.
 * @property {(board: Board) => string} pauseNote What a pause does not stop.
 * @property {string} leaving What to say before it is left for a new deal.
 * @property {Record<string, (actions: Actions) => unknown>} actions Its own, by `data-do`.
 * @property {(actions: Actions) => void} onReopen The game was opened by its id, after a drop.
 * @property {(actions: Actions, frame: Frame) => void} onFrame
 */

/** @type {Mode} */
const DEFAULTS = {
  isDealtHere: false,
  open: (socket, { rules, level }) => socket.request("open", { rules, level }),
  exit: () => null,
  address: () => null,
  stock: () => [],
  isClosed: () => false,
  refusal: () => null,
  hintRefusal: () => null,
  warning: () => null,
  heading: ({ rules }) => [RULES_NAMES[rules]],
  summary: (board) => [outcomeText(board)],
  footnote: () => "",
  truth: ({ sealed }) => (sealed ? "" : null),
  choices({ status }) {
    const home = { name: "home", label: gettext("My game"), href: "/" };
    const again = { name: "restart", label: gettext("Try again") };
    return status === "won" ? [home, "share", "review"] : [again, home, "review"];
  },
  share(board) {
    const result = outcome({ cards_left: cardsLeft(board), score: board.score, time_ms: 0 });
    return { text: gettext("Golf Solitaire: {result}", { result }) };
  },
  pauseNote: () => "",
  leaving: "",
  actions: {},
  onReopen() {},
  onFrame() {},
};

/** The mode of a new deal, which must not wait for an import. */
export const ORDINARY = { ...DEFAULTS, ...ordinary };

/** @type {Record<string, Mode>} */
const loaded = { ordinary: ORDINARY };

/** @param {string} kind */
export async function loadMode(kind) {
  loaded[kind] ??= { ...DEFAULTS, ...(await import(`./modes/${kind}.js`)).default };
  return loaded[kind];
}
