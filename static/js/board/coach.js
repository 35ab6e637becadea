/** Asking the coach for a hint, and hindsight whether the game can still be won. */

/**
 * @import { Actions } from "./actions.js"
 * @import { Board } from "./types.js"
 */
import { rewind, waste } from "../engine/position.js";
import { longestRun } from "../engine/runs.js";
import { cardName } from "../lib/cards.js";
import { find, make } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { confirm } from "./dialog.js";
import { focusCards } from "./keys.js";
import { elementOf, markHint, stock } from "./layout.js";
import { announce, endProgress, refuse, say, show } from "./notice.js";
import { catchUp } from "./view.js";

/** After this long without the coach, the player gets what the device can tell by itself. */
const PATIENCE_MS = 3000;
const WAITING = {
  hint: gettext("The coach is thinking…"),
  winnable: gettext("Looking at the stock…"),
};

/** The question on its way, so that an impatient second press does not repeat it. */
let asking = "";

/**
 * @param {Actions} actions
 * @param {Board} board
 * @param {"hint" | "winnable"} type
 * @param {() => void} [standIn] For a server that is slow or away. A late answer is still returned.
 */
async function ask({ session, link }, board, type, standIn) {
  const question = [type, board.game, board.version].join();
  if (question === asking) return null;
  asking = question;
  show(WAITING[type], "working");
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    if (!session.shows(board)) return;
    if (standIn) standIn();
    else say(gettext("The server is slow to answer…"), "working");
  }, PATIENCE_MS);
  const reply = await link.ask(type, board);
  clearTimeout(timer);
  catchUp();
  if (question === asking) {
    asking = "";
    endProgress();
  }
  if (reply?.type !== "error") return reply;
  if (reply.code !== "disconnected") refuse(reply.message);
  else if (!standIn) refuse(reply.message, () => link.isCutOff);
  else if (!isSlow) standIn();
  return null;
}

/** @param {number} chance Never rounded to a certainty that it is not. */
function chanceText(chance) {
  if (chance > 0 && chance < 0.01) {
    return gettext("Chance of winning: under {chance}.", { chance: percent(0.01) });
  }
  if (chance > 0.99 && chance < 1) {
    return gettext("Chance of winning: over {chance}.", { chance: percent(0.99) });
  }
  return gettext("Chance of winning: {chance}.", { chance: percent(chance) });
}

/** @param {Actions} actions */
export async function hint(actions) {
  const { session, link } = actions;
  const { board, mode } = session;
  focusCards();
  if (!board) return;
  const refusal = mode.hintRefusal(board);
  if (refusal) return refuse(refusal);
  if (board.status !== "playing") return refuse(gettext("There is no move left to hint at."));
  if (actions.needsWarning("hint") && !link.isCutOff && !(await actions.warn("hint"))) return;
  // Help that costs something has to be recorded, which takes the server.
  const isCostly = !!mode.warning(board, "hint");
  const standIn = waste(board) && !isCostly ? () => lookAhead(board) : undefined;
  const reply = await ask(actions, board, "hint", standIn);
  if (isCostly) link.refresh();
  if (reply?.type !== "hint") return;
  showRun(board, reply.run, `${reply.reason} ${chanceText(reply.win_chance)}`, reply.named);
}

/** @param {Board} board */
function lookAhead(board) {
  const run = longestRun(board);
  const advice = run.length
    ? ngettext(
        "A quick look, not the coach: the longest run is {count} card.",
        "A quick look, not the coach: the longest run is {count} cards.",
        run.length,
      )
    : gettext("A quick look, not the coach: no card plays, so draw.");
  showRun(board, run, advice);
}

/**
 * An empty run means a draw.
 * @type {(board: Board, run: string[], advice: string, named?: string[]) => void}
 */
function showRun(board, run, advice, named) {
  markHint(run.length ? elementOf(run[0]) : stock, run, named);
  showAdvice(advice);
  const places = run.map((card) => {
    const column = board.columns.findIndex((cards) => cards.includes(card)) + 1;
    return gettext("{card} in column {column}", { card: cardName(card), column });
  });
  const what = run.length
    ? gettext("Hint: {cards}.", { cards: places.join(", ") })
    : gettext("Hint: draw.");
  announce(`${what} ${advice}`);
}

/** @param {string} advice Cut short where it would cover the cards, with a button for the rest. */
function showAdvice(advice) {
  show(advice);
  const line = find(".notice-line");
  if (line.offsetHeight <= find(".table .notice").offsetHeight + 2) return;
  const more = make("button", { type: "button" }, gettext("Read all"));
  more.onclick = () => confirm({ title: gettext("Hint"), message: advice, no: gettext("Close") });
  const text = make("span", {}, advice);
  line.replaceChildren(make("span", { class: "cut-short" }, text, more));
  if (text.scrollHeight <= text.clientHeight + 2) show(advice);
}

/** @param {Actions} actions */
export async function winnable(actions) {
  const { session } = actions;
  const { board } = session;
  if (!board) return;
  if (board.status === "won") return say(gettext("You have already won this game."));
  const reply = await ask(actions, board, "winnable");
  if (reply?.type !== "verdict") return;
  if (reply.winnable) return say(gettext("Yes. Looking at the stock, this game can still be won."));
  const moves = reply.rewind_to;
  if (moves === null) {
    const title = gettext("This deal could never be won");
    const message = gettext(
      "Looking at the stock, no way of playing this deal clears it. It was not you.",
    );
    return actions.ask({ title, message, no: gettext("Close") });
  }
  const back = board.moves - moves;
  const question = {
    title: gettext("Not from here"),
    message: ngettext(
      "Looking at the stock, no line wins from here. There was still a way {count} move ago.",
      "Looking at the stock, no line wins from here. There was still a way {count} moves ago.",
      back,
    ),
    yes: session.refusal(rewind(moves))
      ? ""
      : ngettext("Rewind {count} move", "Rewind {count} moves", back),
    no: gettext("Stay here"),
  };
  if (await actions.ask(question)) actions.submit(rewind(moves));
}
