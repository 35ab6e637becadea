/** The rulesets and the scoring. tests/vectors holds this folder to game/engine. */

/** @typedef {"classic" | "relaxed" | "strict"} Rules */

export const RULES = /** @type {const} */ (["classic", "relaxed", "strict"]);
export const DAILY_RULES = /** @type {const} */ (["classic", "relaxed"]);
export const RANKS = "A23456789TJQK";

export const CARD_POINTS = 10;
const CHAIN_STEP_POINTS = 5;
export const STOCK_POINTS = 5;
export const PAR_STROKES = 5;

/**
 * Whether a card plays on another. It is not symmetric: in Strict, nothing plays on a King.
 * @param {Rules} rules
 * @param {string} card A card, or only its rank.
 * @param {string} on
 */
export function canPlay(rules, card, on) {
  if (rules === "strict" && on[0] === "K") return false;
  const gap = Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(on[0]));
  return gap === 1 || (gap === RANKS.length - 1 && rules === "relaxed");
}

/** @param {number} place The card's place in its chain, from 1. */
export const cardPoints = (place) => CARD_POINTS + CHAIN_STEP_POINTS * (place - 1);

/** @param {number} length */
export const chainPoints = (length) => (length * (cardPoints(1) + cardPoints(length))) / 2;
