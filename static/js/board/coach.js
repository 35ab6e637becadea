/** Asking the coach for a hint, and hindsight whether the game can still be won. */

/** @import { Actions } from "./actions.js" */
import { cardName } from "../lib/cards.js";
import { count as counted } from "../lib/format.js";
import { confirm } from "./dialog.js";
import { elementOf, markHint, stock } from "./layout.js";
import { announce, endProgress, say, show } from "./notice.js";

/** The question on its way, so that an impatient second press does not repeat it. */
let asking = "";

/**
 * @param {Actions} actions
 * @param {"hint" | "winnable"} type
 * @param {string} waiting
 */
async function ask({ session }, type, waiting) {
  const question = [type, session.board?.game, session.board?.pile].join();
  if (question === asking) return null;
  asking = question;
  show(waiting, "working");
  const reply = await session.ask(type);
  if (question === asking) {
    asking = "";
    endProgress();
  }
  if (session.board?.daily?.clean) session.refresh();
  if (reply?.type !== "error") return reply;
  say(reply.message, "refusal");
  return null;
}

/** @param {number} chance Never rounded to a certainty that it is not. */
function percent(chance) {
  if (chance > 0 && chance < 0.01) return "under 1%";
  return chance > 0.99 && chance < 1 ? "over 99%" : `${Math.round(chance * 100)}%`;
}

/** @param {Actions} actions */
export async function hint(actions) {
  const { hole, status } = actions.session.board ?? {};
  if (hole?.handed_in === false) return say("Hints wait until you hand this hole in.", "refusal");
  if (status !== "playing") return say("There is no move left to hint at.", "refusal");
  if (actions.isCleanAtStake && !(await actions.agreesToForfeit("A hint", "Show the hint"))) return;
  const reply = await ask(actions, "hint", "The coach is thinking…");
  if (!reply) return;
  const { move, reason, win_chance } = reply;
  const column = actions.session.board?.columns.findIndex((cards) => cards.includes(move)) ?? -1;
  const advice = `${reason.replace(/\.$/, "")}. Chance of winning: ${percent(win_chance)}.`;
  markHint(column < 0 ? stock : elementOf(move));
  show(advice);
  announce(`Hint: ${column < 0 ? "draw" : `${cardName(move)}, column ${column + 1}`}. ${advice}`);
}

/** @param {Actions} actions */
export async function winnable(actions) {
  const reply = await ask(actions, "winnable", "Looking at the stock…");
  const { board } = actions.session;
  if (!reply || !board) return;
  if (reply.winnable) return say("Yes. Looking at the stock, this game can still be won.");
  const moves = reply.rewind_to;
  if (moves === null) {
    const message = "Looking at the stock, no way of playing this deal clears it. It was not you.";
    await confirm({ title: "This deal could never be won", message, no: "Close" });
    return;
  }
  const back = counted(board.moves - moves, "move");
  const message = `Looking at the stock, no line wins from here. There was still a way ${back} ago.`;
  const yes = board.hole ? "" : `Rewind ${back}`;
  if (await confirm({ title: "Not from here", message, yes, no: "Stay here" })) {
    actions.submit({ type: "rewind", moves });
  }
}
