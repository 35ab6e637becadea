/** The decision that cost most in a match, from the reviews of its holes. */

import { cardName } from "../../lib/cards.js";
import { find, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";

/**
 * @import { ReviewReply } from "../../net/protocol.js"
 * @import { Socket } from "../../net/socket.js"
 */

// A smaller difference is within the coach's own error.
const NOTICEABLE_STROKES = 0.3;

let isAsked = false;

/** @type {(socket: Socket, games: string[]) => Promise<void>} */
export async function showCostliest(socket, games) {
  if (isAsked) return;
  isAsked = true;
  find("#costliest").hidden = false;
  const decisions = [];
  for (const [before, game] of games.entries()) {
    const reply = await socket.request("review", { game });
    if (reply.type === "error") {
      // The next scorecard tries again.
      isAsked = false;
      find("#costliest").hidden = true;
      return;
    }
    const { steps, habits } = /** @type {ReviewReply} */ (reply);
    for (const [at, { move, cards_cost, habit }] of steps.entries()) {
      const place = { hole: before + 1, number: at + 1 };
      decisions.push({ game, place, move, cost: cards_cost, habit: habit && habits[habit] });
    }
  }
  const [worst] = decisions.sort((a, b) => b.cost - a.cost);
  if (!worst || worst.cost < NOTICEABLE_STROKES) {
    setText(find("#costliest p"), gettext("None of your moves cost anything to speak of."));
    return;
  }
  const { game, place, move, cost, habit } = worst;
  const which =
    move === "draw"
      ? gettext("Hole {hole}, move {number}: a draw.", place)
      : gettext("Hole {hole}, move {number}: {card}.", { ...place, card: cardName(move) });
  const price = ngettext(
    "On average it costs {count} stroke.",
    "On average it costs {count} strokes.",
    Math.round(cost * 10) / 10,
  );
  setText(find("#costliest p"), [which, price].join(" "));
  setText(find("#costliest .muted"), habit ?? "");
  find("#costliest a").setAttribute("href", `/review/${game}/?move=${place.number}`);
  find("#costliest a").hidden = false;
}
