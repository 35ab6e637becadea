/** Paints the board page from its session. */

/**
 * @import { Actions } from "./actions.js"
 * @import { Board, Shown } from "./types.js"
 */
import { gettext } from "../lib/i18n.js";
import { ignoreLoadError, lazy } from "./lazy.js";
import { helpNewcomer } from "./newcomer.js";
import { announce, isSilent, say } from "./notice.js";
import { heading, showClock, showScores } from "./scoreboard.js";
import { render } from "./view.js";

const RETRY_MS = 2000;

/** The game that was last seen being played, whose end is therefore news. */
let watched = "";
let hasShownEnding = false;
let retryTimer = 0;

/** @type {(actions: Actions, board: Board) => void} */
export function showPage(actions, board) {
  const { session, start } = actions;
  const state = {
    isConfirmed: session.game?.isConfirmed ?? false,
    canUndoRestart: actions.restartedFrom > 0,
    beat: start.beat,
  };
  render(board, (/** @type {Shown | null} */ before) => {
    const isDealt = before?.game !== board.game;
    showScores(board, state);
    showClock(session.clock.ms);
    if (isDealt) announce(`${heading(board, start.beat).join(", ")}.`);
    if (isDealt || before.moves !== board.moves || before.pile.at(-1) !== board.pile.at(-1)) {
      helpNewcomer(board);
    }
    if (board.status === "playing") watched = board.game;
    showEnding(actions);
  });
}

/** @param {Actions} actions */
async function showEnding(actions) {
  const { board } = actions.session;
  clearTimeout(retryTimer);
  if (!board || (board.status === "playing" && !board.hole?.handed_in && !hasShownEnding)) return;
  try {
    (await lazy("./ending.js")).showEnding(actions, watched === board.game);
    hasShownEnding = true;
  } catch (error) {
    ignoreLoadError(error);
    clearTimeout(retryTimer);
    retryTimer = window.setTimeout(() => showEnding(actions), RETRY_MS);
    if (!isSilent() || board.status === "playing") return;
    say(board.status === "won" ? gettext("Course cleared!") : gettext("Out of moves."));
  }
}
