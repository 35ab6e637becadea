/** Strokes given and how a match stands, for the round's page and the board. */

import { gettext, ngettext } from "./i18n.js";

/** @import { PlayerView as Player, ScorecardReply as Scorecard } from "../net/protocol.js" */

/** @param {Scorecard} card */
export const opponentOf = (card) => card.players.find((player) => !player.you);

/**
 * Over the first holes, with their share of the strokes given.
 * @type {(card: Scorecard, player: Player, holes?: number) => number}
 */
export function net(card, { strokes, allowance }, holes = strokes.length) {
  const gross = strokes.slice(0, holes).reduce((sum, each) => sum + each, 0);
  return gross - Math.round((allowance * holes) / card.holes);
}

/**
 * @param {Scorecard} card
 * @param {Player} player
 */
export function strokesGiven({ holes }, { you, name, allowance }) {
  if (holes > 1 && allowance % holes === 0) {
    const count = allowance / holes;
    return you
      ? ngettext("You get {count} stroke a hole.", "You get {count} strokes a hole.", count)
      : ngettext(
          "{name} gets {count} stroke a hole.",
          "{name} gets {count} strokes a hole.",
          count,
          { name },
        );
  }
  return you
    ? ngettext("You get {count} stroke in all.", "You get {count} strokes in all.", allowance)
    : ngettext(
        "{name} gets {count} stroke in all.",
        "{name} gets {count} strokes in all.",
        allowance,
        { name },
      );
}

/**
 * Before the first hole, who is playing and on what terms. After it, who is ahead.
 * @type {(card: Scorecard, you: Player) => string}
 */
export function matchStanding(card, you) {
  const other = opponentOf(card);
  if (you.out_of_time) return gettext("You ran out of time. You can play on, but cannot win.");
  if (!other) return gettext("If nobody takes the other seat in a few minutes, a computer will.");
  const { name } = other;
  if (other.left) return gettext("Your opponent has left. Finish your holes to win.");
  if (other.out_of_time)
    return gettext("{name} ran out of time. Finish your holes to win.", { name });

  const holes = Math.min(you.strokes.length, other.strokes.length);
  if (!holes) {
    const receiver = [you, other].find((player) => player.allowance);
    return [
      other.computer
        ? gettext("You are playing {name}, a computer.", { name })
        : gettext("You are playing {name}, with {minutes} minutes for each hole.", {
            name,
            minutes: card.minutes_a_hole ?? 0,
          }),
      receiver ? strokesGiven(card, receiver) : gettext("No strokes are given."),
    ].join(" ");
  }
  const lead = net(card, other, holes) - net(card, you, holes);
  const values = { name, hole: holes, strokes: Math.abs(lead) };
  if (!lead) return gettext("Level after hole {hole}.", values);
  return lead > 0
    ? gettext("You lead by {strokes} after hole {hole}.", values)
    : gettext("{name} leads by {strokes} after hole {hole}.", values);
}

/**
 * Who won a match that is final.
 * @type {(card: Scorecard, you: Player) => string}
 */
export function matchResult(card, you) {
  const other = /** @type {Player} */ (opponentOf(card));
  const { name } = other;
  if (you.late) return other.late ? gettext("Nobody wins") : gettext("{name} wins", { name });
  if (other.late) return gettext("You win");
  const lead = net(card, other) - net(card, you);
  if (!lead) return gettext("The match is tied");
  const values = { name, strokes: Math.abs(lead) };
  return lead > 0
    ? gettext("You win by {strokes}", values)
    : gettext("{name} wins by {strokes}", values);
}
