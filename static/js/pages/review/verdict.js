/** The game in plain words: was it skill or was it luck? */

import { cardsLeft } from "../../engine/position.js";
import { count } from "../../lib/format.js";
import { account, amount, costliest, NOTICEABLE, percent } from "./chances.js";

/** @import { Review } from "./types.js" */

// In win chance, over the whole game.
const SMALL_COST = 0.05;
const LARGE_COST = 0.25;
const LONG_SHOT = 0.05;
const EVEN_LUCK = 0.05;

/**
 * @param {Review} review
 * @returns {[headline: string, story: string]}
 */
export function verdict(review) {
  const { board, best } = review;
  if (board.status === "won") return wonVerdict(review);
  const left = count(cardsLeft(board), "card");
  if (best?.cards_left) {
    const fewest =
      best.cards_left === cardsLeft(board)
        ? `You left ${left}, and nobody could have left fewer.`
        : `You left ${left}; the fewest possible is ${best.cards_left}.`;
    return [
      "This deal could not be won",
      `No line clears it, even with the stock face up. ${fewest}`,
    ];
  }
  const { end } = account(review);
  if (board.status === "playing" && end >= NOTICEABLE) {
    const story = `You handed in with ${left} left, when your chance of winning was ${percent(end)}.`;
    return ["There was still a chance", story];
  }
  const [headline, story] = lostVerdict(review);
  return [headline, `You left ${left}. ${story}`];
}

/**
 * @param {Review} review
 * @returns {[string, string]}
 */
function wonVerdict(review) {
  const { opening, cost } = account(review);
  const start = `Your chance at the deal was ${percent(opening)}.`;
  if (!cost) return ["A flawless win", `${start} Not one of your decisions gave any of it away.`];
  if (cost < SMALL_COST) {
    return ["A well-earned win", `${start} Your decisions gave almost none of it away.`];
  }
  const story = `${start} Your decisions cost ${amount(cost)} on the way, and the draws made up for it.`;
  return [
    cost < LARGE_COST ? "A good win, with a little luck" : "A win, thanks to the cards",
    story,
  ];
}

/**
 * @param {Review} review
 * @returns {[string, string]}
 */
function lostVerdict(review) {
  const { cost, luck, peak } = account(review);
  if (peak < LONG_SHOT) {
    const best = peak < 0.01 ? "reached 1%" : `rose above ${percent(peak)}`;
    return ["A long shot from the start", `Your chance of winning never ${best}.`];
  }
  const [worst] = costliest(review);
  if (!worst || (cost < SMALL_COST && cost < -luck / 4)) {
    const story = `Your decisions cost ${cost ? "almost " : ""}nothing. The draws did the damage.`;
    return ["Good play, bad luck", story];
  }
  const slip = `Move ${worst.at + 1} cost the most.`;
  if (cost < -luck) {
    return ["More bad luck than bad play", `The draws took more than your decisions did. ${slip}`];
  }
  return ["This one got away", `${againstDraws(luck)} ${slip}`];
}

/** @param {number} luck */
function againstDraws(luck) {
  if (luck > EVEN_LUCK) return "The draws were kind, but your decisions gave the chance away.";
  if (luck > -EVEN_LUCK) return "The draws were about even, so it came down to your decisions.";
  return "Your decisions cost more than the draws did.";
}
