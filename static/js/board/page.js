/** Everything on the board page but the cards. */

/** @import { Bests, Board, Shown } from "./types.js" */
import { show } from "./notice.js";
import { showScores } from "./scoreboard.js";
import { changeSettings, settings } from "./settings.js";

/** @type {(before: Shown | null, board: Board, record: Bests | undefined) => void} */
export function showPage(before, board, record) {
  showScores(board);
  if (board.moves > 0 && !settings.hasPlayed) changeSettings({ hasPlayed: true });
  if (!settings.hasPlayed) show("Play a card one higher or lower, or draw.", "prompt");
  const isFresh = before?.game === board.game && before.status === "playing";
  if (board.version > 0 || board.hole) {
    import("./ending.js").then((module) => module.showEnding(board, record, isFresh));
  } else if (before)
    import("./ending.js").then((module) => module.showEnding(board, record, false));
}
