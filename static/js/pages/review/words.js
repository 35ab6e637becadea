/** Moves and games in words. */

import { cardName } from "../../lib/cards.js";
import { dayName, RULES_NAMES } from "../../lib/format.js";
import { amount, NOTICEABLE, percent } from "./chances.js";

/**
 * @import { Board } from "../../board/types.js"
 * @import { Turn } from "./types.js"
 */

/** @param {Board} board */
export function gameName({ rules, deal, daily, hole, kind }) {
  const parts = [
    kind === "practice" && "Practice",
    deal && `Deal ${deal}`,
    daily && `Daily, ${dayName(daily.date, { day: "numeric", month: "short" })}`,
    hole && `Hole ${hole.number} of ${hole.holes}`,
  ];
  return ["Review", ...parts, RULES_NAMES[rules]].filter(Boolean).join(" · ");
}

/** @param {string} move */
export function did(move) {
  return move === "draw" ? "drew" : `played the ${cardName(move)}`;
}

/**
 * @param {number} from
 * @param {number} to
 */
export function shift(from, to) {
  if (percent(from) === percent(to)) return `by ${amount(to - from)}`;
  return `from ${percent(from)} to ${percent(to)}`;
}

/**
 * What the choice itself did, before any card was turned.
 * @param {Turn} turn
 */
export function costText({ before, cost }) {
  return `That cut your chance ${shift(before, before - cost)}.`;
}

/**
 * @param {Turn} turn a draw
 * @param {string} card the one it turned up
 */
export function luckText({ before, cost, luck, chance }, card) {
  const turned = `The ${cardName(card)} came up`;
  if (Math.abs(luck) < NOTICEABLE) return `${turned}, and left your chance at ${percent(chance)}.`;
  const effect = luck > 0 ? "good luck, which raised" : "bad luck, which lowered";
  return `${turned}: ${effect} your chance ${shift(before - cost, chance)}.`;
}
