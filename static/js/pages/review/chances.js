/** The review's arithmetic, and chances as text. */

/** @import { Review, Turn } from "./types.js" */

/** A change smaller than this rounds to nothing, and is not worth a player's attention. */
export const NOTICEABLE = 0.005;
const MOST_DECISIONS = 3;

/**
 * Only a proved chance is exactly 0 or 1, so nothing else may round to either.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  if (chance > 0.99 && chance < 1) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/**
 * The size of a change. Summed over a game, it can pass 100%.
 * @param {number} change
 */
export function amount(change) {
  const size = Math.abs(change);
  return size > 0 && size < NOTICEABLE ? "<1%" : `${Math.round(size * 100)}%`;
}

/**
 * @param {Review} review
 * @returns {Turn[]}
 */
export function turnsOf({ steps, opening_chance }) {
  return steps.map((step, at) => ({
    ...step,
    at,
    before: steps[at - 1]?.chance ?? opening_chance,
  }));
}

/** @param {Review} review */
export function costliest(review) {
  return turnsOf(review)
    .filter((turn) => turn.better && turn.cost >= NOTICEABLE)
    .sort((a, b) => b.cost - a.cost)
    .slice(0, MOST_DECISIONS);
}

/**
 * The whole game as one sum: opening - cost + luck = end.
 * @param {Review} review
 */
export function account({ steps, opening_chance: opening }) {
  const chances = [opening, ...steps.map((step) => step.chance)];
  return {
    opening,
    cost: steps.reduce((sum, step) => sum + step.cost, 0),
    luck: steps.reduce((sum, step) => sum + step.luck, 0),
    end: chances[steps.length],
    peak: Math.max(...chances),
  };
}
