/** Brings the cards up to date with a position: what is seen, said and heard. */

/** @import { Shown } from "./types.js" */
import { afterFrame } from "../lib/dom.js";
import { showCounters } from "./counters.js";
import { stopReading } from "./keys.js";
import { markHint } from "./layout.js";
import { liftOff, moveCards } from "./motion.js";
import { announce, show } from "./notice.js";
import { settings } from "./settings.js";
import { soundChange } from "./sound.js";
import { changeText } from "./words.js";

/** @type {Shown | null} */
let shown = null;
/** @type {(() => void) | null} Painting that waits, as for a tapped card's first frame. */
let postponed = null;

/**
 * @param {Shown} position
 * @param {(before: Shown | null) => void} [paintRest] Paints the rest of the page in the same frame.
 */
export function render(position, paintRest) {
  const work = () => {
    const before = shown;
    paint(position);
    paintRest?.(before);
  };
  if (!shown && paintRest) {
    // With the work of opening the game, a page's first board would be one long task.
    if (!postponed) setTimeout(catchUp);
    postponed = work;
    return;
  }
  const wasWaiting = postponed !== null;
  catchUp();
  if (wasWaiting || shown?.game !== position.game || !liftOff(shown, position)) work();
  else {
    postponed = work;
    afterFrame(catchUp);
  }
}

/** Paint at once what is waiting, so that it cannot clear something said after it. */
export function catchUp() {
  const work = postponed;
  postponed = null;
  work?.();
}

/** @param {Shown} position */
function paint(position) {
  const before = shown;
  shown = position;
  const isSameGame = before?.game === position.game;
  const cardsOf = (/** @type {Shown} */ { pile, columns }) => String([pile, columns]);
  const hasMoved = !isSameGame || before.moves !== position.moves;
  if (hasMoved || cardsOf(before) !== cardsOf(position)) moveCards(before, position);
  showCounters(position);
  if (hasMoved) {
    markHint(null);
    stopReading();
    show("");
  }
  announce(changeText(before, position, !settings.calm));
  if (isSameGame) soundChange(before, position);
}
