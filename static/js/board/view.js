/** Brings the whole page up to date with a board: what is seen, said and heard. */

/** @import { Bests, Board } from "./types.js" */
import { afterFrame } from "./dom.js";
import { stopReading } from "./keys.js";
import { markHint } from "./layout.js";
import { liftOff, moveCards } from "./motion.js";
import { announce, say, show } from "./notice.js";
import { showScores } from "./scoreboard.js";
import { changeSettings, settings } from "./settings.js";
import { soundChange } from "./sound.js";
import { changeText } from "./words.js";

const PROMPT = "Play a card one higher or lower, or draw.";

/** @type {Board | null} */
let shown = null;
/** @type {Promise<typeof import("./ending.js")> | undefined} */
let ending;

/** @type {(() => void) | null} The painting that waits for a tapped card's first frame. */
let postponed = null;

export const hasShownBoard = () => shown !== null;

/**
 * @param {Board} board
 * @param {Bests | undefined} record
 */
export function render(board, record) {
  const wasWaiting = postponed !== null;
  catchUp();
  if (wasWaiting || shown?.game !== board.game || !liftOff(shown, board)) paint(board, record);
  else {
    postponed = () => paint(board, record);
    afterFrame(catchUp);
  }
}

function catchUp() {
  const work = postponed;
  postponed = null;
  work?.();
}

/** @type {typeof render} */
function paint(board, record) {
  const before = shown;
  shown = board;
  const isSameGame = before?.game === board.game;
  const hasMoved = !isSameGame || before.moves !== board.moves;
  if (hasMoved || String([before.pile, before.columns]) !== String([board.pile, board.columns])) {
    moveCards(before, board);
  }
  showScores(board);
  if (hasMoved) {
    markHint(null);
    stopReading();
    if (board.moves > 0 && !settings.hasPlayed) changeSettings({ hasPlayed: true });
    show(settings.hasPlayed ? "" : PROMPT, "prompt");
  }
  announce(changeText(before, board));
  if (isSameGame) soundChange(before, board);

  // Fetched once play has begun, so that they are at hand even if the network goes.
  if (!ending && (board.version > 0 || board.status !== "playing" || board.hole)) {
    ending = import("./ending.js");
    Promise.allSettled([import("./dealing.js"), import("./coach.js")]);
  }
  const isFresh = isSameGame && before.status === "playing";
  ending?.then(
    (module) => module.showEnding(board, record, isFresh),
    () => board.status !== "playing" && say(board.status === "won" ? "You won." : "Out of moves."),
  );
}
