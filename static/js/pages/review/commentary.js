/** What to say beside the board about the move that is next. */

import { cardsLeft } from "../../engine/position.js";
import { cardName } from "../../lib/cards.js";
import { make } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { NOTICEABLE, percent, turnsOf } from "./chances.js";
import { costText, did, luckText } from "./words.js";

/**
 * @import { Route } from "./lines.js"
 * @import { Review, Turn, Who } from "./types.js"
 */

const SUBJECTS = { you: "You", coach: "The coach", best: "The best line" };

/** @param {Turn} turn */
export function betterMove({ better }) {
  return better
    ? [make("p", { class: "advice" }, make("b", {}, "Better"), " ", better.reason)]
    : [];
}

/**
 * @param {Review} review
 * @param {Who} who
 * @param {Route} route
 * @param {number} at how many moves have been made
 */
export function commentary(review, who, { boards, moves, shared }, at) {
  if (at === moves.length) {
    const left = cardsLeft(boards[at]);
    const ending = left ? `left ${count(left, "card")}` : "cleared the course";
    const points = `${count(boards[at].score, "point")} in ${count(at, "move")}.`;
    return [heading("The end", `${SUBJECTS[who]} ${ending}`), make("p", {}, points)];
  }
  const title = heading(`Move ${at + 1} of ${moves.length}`, `${SUBJECTS[who]} ${did(moves[at])}`);
  const card = String(boards[at + 1].pile.at(-1));
  if (who === "you") {
    const turn = turnsOf(review)[at];
    return [title, make("p", {}, ownRemarks(review, turn, card)), ...betterMove(turn)];
  }
  const own = review.steps[at];
  const remarks = [
    moves[at] === "draw" && `The ${cardName(card)} came up.`,
    at < shared && "So far this is your line too.",
    at === shared && own && `Here it leaves your line: you ${did(own.move)}.`,
  ];
  return [title, make("p", {}, remarks.filter(Boolean).join(" "))];
}

/** @param {Turn} turn a play that cost nothing */
function steadyText({ chance }) {
  // So near zero, the coach weighs cards cleared rather than wins, and grades nothing.
  if (chance < NOTICEABLE) return "A win was all but out of reach by now.";
  return `A sound move: your chance stayed at ${percent(chance)}.`;
}

/** @type {(place: string, text: string) => HTMLElement} */
const heading = (place, text) =>
  make("p", { class: "headline" }, make("small", {}, place), " ", `${text}.`);

/**
 * @param {Review} review
 * @param {Turn} turn
 * @param {string} card the one that the move put on the waste
 */
function ownRemarks(review, turn, card) {
  if (turn.before === 0) return "By now no win was left, whatever the stock held.";
  const isDraw = turn.move === "draw";
  const remarks = [
    turn.better && costText(turn),
    isDraw && luckText(turn, card),
    !turn.better && !isDraw && steadyText(turn),
    turn.at === review.last_winnable && "In hindsight, no win was left after this move.",
  ];
  return remarks.filter(Boolean).join(" ");
}
