/** One move of a reviewed game, asked again. Play then goes on with the unseen cards reshuffled. */

import { LocalTable } from "../../board/local-table.js";
import { say } from "../../board/notice.js";
import { catchUp } from "../../board/view.js";
import { arranged, cardsLeft, DRAW } from "../../engine/position.js";
import { cardName, RANKS } from "../../lib/cards.js";
import { find, setText } from "../../lib/dom.js";
import { RULES_NAMES } from "../../lib/format.js";
import { gettext, ngettext, pgettext } from "../../lib/i18n.js";
import { Refusal } from "../../net/api.js";
import { ask, connect } from "../../net/live.js";
import { FINISH, placeInAddress, reviewAddress } from "../review/address.js";
import { lineOf } from "../review/lines.js";
import { runElement } from "../review/words.js";
import { offer, pointAt, shuffled, stockText, tell } from "./panel.js";

/**
 * @import { Position } from "../../engine/position.js"
 * @import { Line } from "../review/lines.js"
 * @import { Advice, FrameOf } from "../../net/protocol.js"
 */

const DECK = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const PLAY_ON = gettext("Play on: the unseen cards are reshuffled.");

const game = String(find("#puzzle").dataset.game);
const at = placeInAddress().at ?? 0;
const socket = connect();
const table = new LocalTable({
  onStep,
  objection: () => (stage === "marking" ? gettext("One moment…") : null),
});
/** @type {Line} */
let line;
/** @type {"asking" | "marking" | "playing"} */
let stage = "asking";

function layOut() {
  catchUp();
  const { rules, columns, pile } = line.boards[at];
  const seen = [...columns.flat(), ...pile];
  const stock = shuffled(DECK.filter((card) => !seen.includes(card)));
  const position = arranged({ rules, columns, waste: String(pile.at(-1)), stock });
  table.deal(position);
  return position;
}

/** @type {(title: string, text: string) => void} */
function askAgain(title, text) {
  stage = "asking";
  tell(title, [text, stockText(/** @type {string[]} */ (layOut().upcoming))]);
  offer("reveal");
}

/** @param {Position} position */
function onStep(position) {
  if (stage === "asking") mark(position.line[0] === DRAW ? "draw" : String(position.pile[1]));
  else if (stage === "playing") showIfOver(position);
}

/**
 * Null if the server could not answer, which the player has been told.
 * @param {string} move
 * @returns {Promise<FrameOf<"attempt"> | null>}
 */
async function attempt(move) {
  stage = "marking";
  try {
    const reply = await ask(socket, "attempt", { game, finish: FINISH, moves: at, move });
    return /** @type {FrameOf<"attempt">} */ (reply);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    stage = "asking";
    layOut();
    say(error.message, "refusal");
    return null;
  }
}

/** @param {string} move */
async function mark(move) {
  const graded = await attempt(move);
  if (!graded) return;
  if (!graded.is_good) {
    const text =
      move === line.moves[at]
        ? gettext("That is the move you made in the game.")
        : gettext("That move gives something away too.");
    return askAgain(gettext("Not that one"), text);
  }
  const isCoachs = move === graded.better.move;
  playOn(
    isCoachs
      ? gettext("Yes, that is the coach’s move")
      : gettext("Yes, that is about as good as the coach’s move"),
    graded.better,
  );
  if (table.position) showIfOver(table.position);
}

async function reveal() {
  const graded = stage === "asking" && (await attempt(line.moves[at]));
  if (!graded) return;
  pointAt(layOut(), graded.better.run, graded.better.named);
  playOn(gettext("The coach’s move"), graded.better);
}

/** @type {(title: string, better: Advice) => void} */
function playOn(title, { run, reason }) {
  stage = "playing";
  tell(title, [runElement(pgettext("whose move", "Coach"), run, true), reason, PLAY_ON]);
  offer("undo");
}

/** @param {Position} position */
function showIfOver(position) {
  const isOver = position.status !== "playing";
  offer("undo", ...(isOver ? ["again"] : []));
  if (!isOver) {
    if (find("#puzzle").dataset.over) tell(gettext("Playing on"), [PLAY_ON]);
    delete find("#puzzle").dataset.over;
    return;
  }
  find("#puzzle").dataset.over = "true";
  const [left, before] = [cardsLeft(position), cardsLeft(line.boards[line.moves.length])];
  tell(left ? ngettext("{count} card left", "{count} cards left", left) : gettext("Cleared"), [
    before
      ? ngettext(
          "In the game you left {count} card.",
          "In the game you left {count} cards.",
          before,
        )
      : gettext("You cleared it in the game too."),
  ]);
  find("#again").focus();
}

async function load() {
  find("#back").setAttribute("href", reviewAddress(game, at));
  const reply = await socket.request("ended", { game, finish: FINISH });
  const title = gettext("No question here");
  if (reply.type === "error") return tell(title, [reply.message]);
  line = lineOf(/** @type {FrameOf<"ended">} */ (reply).board);
  if (!line.moves[at]) return tell(title, [gettext("The game has no such move.")]);
  const place = gettext("Move {number} of {total}", { number: at + 1, total: line.moves.length });
  setText(find("#facts"), `${RULES_NAMES[line.boards[0].rules]} · ${place}`);
  pose();
}

function pose() {
  const move = line.moves[at];
  delete find("#puzzle").dataset.over;
  askAgain(
    gettext("Find a better move"),
    move === "draw"
      ? gettext("In the game you drew.")
      : gettext("In the game you played this card: {card}.", { card: cardName(move) }),
  );
}

find("#undo").addEventListener("click", () => table.perform("undo"));
find("#again").addEventListener("click", pose);
find("#reveal").addEventListener("click", reveal);
load();
