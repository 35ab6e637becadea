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

/** The question on its way, so that an impatient second press does not repeat it. */
let asking = "";

/**
 * @param {Actions} actions
 * @param {"hint" | "winnable"} type
 * @param {string} waiting
 */
async function ask({ session, link }, type, waiting) {
  const question = type + session.stamp;
  if (question === asking) return null;
  asking = question;
  show(waiting, "working");
  const reply = await link.ask(type);
  catchUp();
  if (question === asking) {
    asking = "";
    endProgress();
  }
  if (session.board?.daily?.clean) link.refresh();
  return reply;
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
  const { hole, status, daily } = session.board ?? {};
  focusCards();
  if (hole?.handed_in === false) return refuse(gettext("Hints wait until you hand this hole in."));
  if (status !== "playing") return refuse(gettext("There is no move left to hint at."));
  if (actions.isCleanAtStake && !link.isCutOff) {
    const consequence = gettext("A hint ends your clean run at this daily.");
    if (!(await actions.agreesToForfeit(consequence, gettext("Show the hint")))) return;
  }
  const reply = await ask(actions, "hint", gettext("The coach is thinking…"));
  const { board } = session;
  if (!reply || !board) return;
  // Help with a clean daily has to be recorded, which takes the server.
  const mayLookAhead = !(daily?.ranked && daily.clean) && waste(board);
  if (reply.code === "disconnected" && mayLookAhead) return lookAhead(board);
  if (reply.type === "error") return refuse(reply.message);
  const { reason, win_chance, run } = reply;
  showRun(board, run, `${reason} ${chanceText(win_chance)}`);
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

/** @type {(board: Board, run: string[], advice: string) => void} An empty run means a draw. */
function showRun(board, run, advice) {
  markHint(run.length ? elementOf(run[0]) : stock, run);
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
  if (!session.board) return;
  if (session.board.status === "won") return say(gettext("You have already won this game."));
  const reply = await ask(actions, "winnable", gettext("Looking at the stock…"));
  const { board } = session;
  if (!reply || !board) return;
  if (reply.type === "error") return refuse(reply.message);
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
    yes: board.hole ? "" : ngettext("Rewind {count} move", "Rewind {count} moves", back),
    no: gettext("Stay here"),
  };
  if (await actions.ask(question)) actions.submit(rewind(moves));
}
