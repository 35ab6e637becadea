/** The moments worth a second look: the costliest decisions, and the last chance to win. */

import { act } from "../../lib/action.js";
import { find, make } from "../../lib/dom.js";
import { account, costliest, NOTICEABLE, turnsOf } from "./chances.js";
import { betterMove } from "./commentary.js";
import { Diagram, marksFor } from "./diagram.js";
import { did, shift } from "./words.js";

/**
 * @import { Board } from "../../board/types.js"
 * @import { Review, Turn } from "./types.js"
 *
 * @typedef {object} Ways What a player can do with a moment, given the moves made before it.
 * @property {(moves: number) => void} show
 * @property {((moves: number) => Promise<string>) | null} practise null while the deal is sealed
 */

/**
 * @param {Review} review
 * @param {Board[]} boards along the player's line
 * @param {Ways} ways
 */
export function showMoments(review, boards, ways) {
  const turns = costliest(review);
  find("#costliest").replaceChildren(
    ...turns.map((turn, rank) => decision(turn, rank + 1, boards[turn.at], ways)),
  );
  find("#costliest").hidden = turns.length === 0;
  find("#costliest-note").textContent = turns.length
    ? "What each did to your chance of winning, judged only on what you could see."
    : `None to show: no move of yours cost ${account(review).cost ? "as much as 1% of a win" : "anything"}.`;

  const { board, last_winnable: last } = review;
  if (last === null || board.status === "won") return;
  const turn = turnsOf(review).at(last);
  const diagram = new Diagram();
  diagram.show(boards[last], marksFor(turn));
  const paragraphs = lastChanceText(turn).map((text) => make("p", {}, text));
  find("#last-chance").append(diagram.element, make("div", {}, ...paragraphs, actions(last, ways)));
  find("#last-chance").hidden = false;
}

/** @param {Turn | undefined} turn the move that lost the deal, if one did */
function lastChanceText(turn) {
  if (!turn) return ["The deal could still be won when you handed it in."];
  const fact = `Someone who knew the stock could have won until move ${turn.at + 1}, when you ${did(turn.move)}.`;
  const judgement =
    turn.cost < NOTICEABLE
      ? "You could not have known: on what you could see, it cost next to nothing."
      : "Even with the stock face down, there was a better move.";
  const chart = "The chart stays above zero after it, because the chart knows only what you knew.";
  return [`${fact} ${judgement}`, ...(turn.chance >= NOTICEABLE ? [chart] : [])];
}

/**
 * @param {Turn} turn
 * @param {number} rank
 * @param {Board} board
 * @param {Ways} ways
 */
function decision(turn, rank, board, ways) {
  const diagram = new Diagram();
  diagram.show(board, marksFor(turn));
  const title = make(
    "h3",
    {},
    make("span", { class: "rank", "aria-hidden": "true" }, String(rank)),
    `Move ${turn.at + 1}: down ${shift(turn.before, turn.before - turn.cost)}`,
  );
  const text = make("p", {}, `You ${did(turn.move)}.`);
  const words = make("div", {}, text, ...betterMove(turn), actions(turn.at, ways));
  return make("li", {}, title, diagram.element, words);
}

/**
 * @param {number} moves
 * @param {Ways} ways
 */
function actions(moves, { show, practise }) {
  /** @type {HTMLTemplateElement} */
  const template = find("#moment-actions");
  const copy = document.importNode(template.content, true);
  const [again, status] = [find('[data-do="practise"]', copy), find(".outcome", copy)];
  for (const button of copy.querySelectorAll("button")) {
    button.append(make("span", { class: "visually-hidden" }, `, move ${moves + 1}`));
  }
  find('[data-do="show"]', copy).addEventListener("click", () => show(moves));
  if (practise) again.addEventListener("click", () => act(again, status, () => practise(moves)));
  else again.remove();
  return copy;
}
