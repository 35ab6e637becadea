/** Paints the board page from its session. */

/**
 * @import { Actions } from "./actions.js"
 * @import { Board, Shown } from "./types.js"
 */
import { showEnding } from "./ending.js";
import { helpNewcomer } from "./newcomer.js";
import { announce } from "./notice.js";
import { heading, showClock, showScores } from "./scoreboard.js";
import { render } from "./view.js";

/** The game that was last seen being played, whose end is therefore news. */
let watched = "";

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
    showEnding(actions, watched === board.game);
  });
}
