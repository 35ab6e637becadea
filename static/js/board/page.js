/** Paints the board page from its session. */

/**
 * @import { Actions } from "./actions.js"
 * @import { Board, Shown } from "./types.js"
 */
import { showEnding } from "./ending.js";
import { helpNewcomer } from "./newcomer.js";
import { announce } from "./notice.js";
import { showClock, showScores } from "./scoreboard.js";
import { countInTally } from "./tally.js";
import { render } from "./view.js";

/** The game that was last seen being played, whose end is therefore news. */
let watched = "";

/** @type {(actions: Actions, board: Board) => void} */
export function showPage(actions, board) {
  const { session } = actions;
  render(board, (/** @type {Shown | null} */ before) => {
    // This runs a frame after a move, by when another game may be on the table.
    if (session.board?.game !== board.game) return;
    const isDealt = before?.game !== board.game;
    showScores(actions, board);
    showClock(session.clock);
    if (isDealt) {
      announce(`${session.mode.heading(board, actions.context).filter(Boolean).join(", ")}.`);
    }
    if (isDealt || before.moves !== board.moves || before.pile.at(-1) !== board.pile.at(-1)) {
      helpNewcomer(board);
    }
    const isCounted = session.mode.isDealtHere || board.daily;
    if (isCounted && !isDealt && board.moves > before.moves) countInTally(board);
    if (board.status === "playing") watched = board.game;
    showEnding(actions, watched === board.game);
  });
}
