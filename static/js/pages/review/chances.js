/** The review's arithmetic, and its figures as text. */

import { cardsLeft } from "../../engine/position.js";
import { number, percent as plainPercent } from "../../lib/format.js";

/** @import { Decision, Grades, Review } from "./types.js" */

/** Smaller changes are within the coach's own error. game/solver/answers.py has the same two. */
export const NOTICEABLE_CHANCE = 0.03;
export const NOTICEABLE_CARDS = 0.5;
const KEY_MOMENTS = 3;
/** In ranking mistakes, a whole win is worth this many cards. */
const CARDS_A_WIN = 15;

/**
 * Only a proved chance is exactly 0 or 1, so nothing else may round to either.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return `<${plainPercent(0.01)}`;
  if (chance > 0.99 && chance < 1) return `>${plainPercent(0.99)}`;
  return plainPercent(Math.max(0, chance));
}

/**
 * An expected number of cards, to one decimal. Empty if that is 0.
 * @param {number} cards
 */
export function cardsText(cards) {
  const tenths = Math.round(cards * 10);
  return tenths ? number(tenths / 10) : "";
}

/** @type {(grades: Grades) => Decision[]} */
export const decisionsOf = ({ steps, opening_chance }) =>
  steps.map((step, at) => ({ ...step, at, before: steps[at - 1]?.chance ?? opening_chance }));

/**
 * The costliest mistakes, the costliest first.
 * @param {Grades} grades
 */
export function keyMoments(grades) {
  const weight = (/** @type {Decision} */ { cost, cards_cost }) => cost * CARDS_A_WIN + cards_cost;
  return decisionsOf(grades)
    .filter((decision) => decision.mistake)
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, KEY_MOMENTS);
}

/** @param {Review} review */
export const peakChance = ({ steps, opening_chance }) =>
  Math.max(opening_chance, ...steps.map((step) => step.chance));

/** @param {Review} review */
export const cardsGivenAway = ({ steps }) =>
  Math.round(steps.reduce((sum, step) => sum + step.cards_cost, 0));

/**
 * In whole cards, coach + decisions + luck = you. Null unless both played to the end and the
 * player left cards.
 * @param {Review} review
 */
export function cardsAccount(review) {
  if (!review.coach || review.board.status !== "stuck") return null;
  const [coach, decisions] = [review.coach.cards_left, cardsGivenAway(review)];
  const you = cardsLeft(review.board);
  return { coach, decisions, luck: you - coach - decisions, you };
}
