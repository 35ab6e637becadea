/** The game in two sentences. Decisions are judged only on what the player could see. */

import { cardsLeft } from "../../engine/position.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { cardsGivenAway, NOTICEABLE_CHANCE, peakChance, percent } from "./chances.js";

/**
 * @import { BoardView } from "../../net/protocol.js"
 * @import { Review } from "./types.js"
 * @typedef {[headline: string, story: string]} Verdict
 */

const LONG_SHOT = 0.1;
/** One decision that gave up this much of the chance may well have lost the game. */
const COSTLY = 0.1;

/**
 * What is known before any move is graded.
 * @param {BoardView} board
 */
export function result(board) {
  if (board.status === "won")
    return gettext("You won, with {score} points.", { score: board.score });
  return ngettext("You left {count} card.", "You left {count} cards.", cardsLeft(board));
}

/** @type {(review: Review) => Verdict} */
export function verdict(review) {
  const mistakes = review.steps.filter((step) => step.mistake).length;
  const judge = review.board.status === "won" ? wonVerdict : lostVerdict;
  const [headline, story] = judge(review, mistakes);
  return [headline, [result(review.board), coachResult(review), story].filter(Boolean).join(" ")];
}

/** @param {Review} review */
function coachResult({ board, coach }) {
  if (!coach || board.status === "won") return "";
  if (!coach.cards_left) return gettext("The coach won this deal.");
  return ngettext(
    "The coach left {count} card.",
    "The coach left {count} cards.",
    coach.cards_left,
  );
}

/** @type {(review: Review, mistakes: number) => Verdict} */
function wonVerdict({ board, best, steps }, mistakes) {
  const story = mistakes
    ? ngettext(
        "{count} move took a risk that the coach would not, and it came off.",
        "{count} moves took risks that the coach would not, and they came off.",
        mistakes,
      )
    : gettext("You made no mistake.");
  if (board.score === best?.score) return [gettext("A win with the best possible score"), story];
  if (mistakes) return [gettext("A win, with some risks"), story];
  const isFlawless = steps.every((step) => !step.better);
  return [isFlawless ? gettext("A flawless win") : gettext("A well-played win"), story];
}

/** @type {(review: Review, mistakes: number) => Verdict} */
function lostVerdict(review, mistakes) {
  const { board, steps, opening_chance } = review;
  if (board.status === "playing") {
    const chance = steps.at(-1)?.chance ?? opening_chance;
    if (chance < NOTICEABLE_CHANCE) return [gettext("There were still moves to play"), ""];
    const story = gettext("When you stopped, your chance of winning was {chance}.", {
      chance: percent(chance),
    });
    return [gettext("There was still a chance"), story];
  }
  if (mistakes) {
    const gotAway = steps.some((step) => step.cost >= COSTLY);
    return [
      gotAway
        ? gettext("You had a better chance than you took")
        : gettext("Better moves were there"),
      ngettext("You made {count} mistake.", "You made {count} mistakes.", mistakes),
    ];
  }
  if (cardsGivenAway(review)) {
    return [gettext("No real mistake"), gettext("A few close calls added up to a little.")];
  }
  const isLongShot = peakChance(review) < LONG_SHOT;
  return [
    isLongShot ? gettext("Good play, against long odds") : gettext("Good play, bad luck"),
    gettext("You made no mistake."),
  ];
}

/**
 * What the stock, face up, says of the game.
 * @param {Review} review
 */
export function hindsight({ board, best, steps, last_winnable: last }) {
  if (!best) return [];
  if (best.cards_left) {
    return [
      ngettext(
        "This deal could not be won: every line leaves at least {count} card.",
        "This deal could not be won: every line leaves at least {count} cards.",
        best.cards_left,
      ),
    ];
  }
  const most = gettext("The best line wins with {score} points.", { score: best.score });
  if (board.status === "won" || last === null) return [most];
  if (last >= board.moves) return [most, gettext("The deal could still be won when you stopped.")];
  const lost = gettext("As the stock lay, the win went at move {number}.", {
    number: last + 1,
  });
  const grade = steps[last].mistake
    ? gettext("Going only by the cards that you could see, that move was still a mistake.")
    : gettext("Going only by the cards that you could see, that move was no mistake.");
  return [most, `${lost} ${grade}`];
}
