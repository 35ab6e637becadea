/** What to mark on the board, and to say beside it, about the move that is next. */

import { make } from "../../lib/dom.js";
import { gettext, pgettext } from "../../lib/i18n.js";
import { decisionsOf, percent } from "./chances.js";
import { runFrom } from "./lines.js";
import { plainComment } from "./stepper.js";
import { costText, luckText, runElement } from "./words.js";

/**
 * @import { Mark } from "./diagram.js"
 * @import { Line } from "./lines.js"
 * @import { Decision, Review, Who } from "./types.js"
 * @typedef {{marks: Mark[], words: HTMLElement[]}} Comment
 */

const LABELS = {
  you: pgettext("whose move", "You"),
  coach: pgettext("whose move", "Coach"),
  best: pgettext("whose move", "Best"),
};
const BETTER = pgettext("whose move", "Better");

/** @param {string[]} sentences */
const paragraph = (...sentences) => make("p", {}, sentences.filter(Boolean).join(" "));

/**
 * @param {Review | null} review null until the moves are graded
 * @param {Who} who
 * @param {Line} line
 * @param {number} at how many moves have been made
 * @returns {Comment}
 */
export function commentary(review, who, line, at) {
  const heading = plainComment(line, at);
  if (at === line.moves.length) return { marks: [], words: heading };
  const mark = { move: line.moves[at], label: LABELS[who], isAdvice: who !== "you" };
  if (!review) return { marks: [mark], words: heading };
  const { marks, words } =
    who === "you" ? onOwnMove(decisionsOf(review)[at], line) : onOtherLine(review, line, at);
  return { marks: [mark, ...marks], words: [...heading, ...words] };
}

/** @type {(decision: Decision, line: Line) => Comment} */
function onOwnMove(decision, line) {
  const { move, mistake, better, at } = decision;
  if (!mistake || !better) {
    const luck = move === "draw" ? luckText(decision) : "";
    return { marks: [], words: [paragraph(luck || steadyText(decision))] };
  }
  // On a phone, a label would cover the numbers in the next column.
  const tag = better.run.length > 1 ? { label: "", run: better.run } : { label: BETTER };
  return {
    marks: [{ move: better.move, isAdvice: true, named: better.named, ...tag }],
    words: [
      paragraph(costText(decision)),
      runElement(LABELS.you, runFrom(line, at)),
      runElement(BETTER, better.run, true),
      paragraph(better.reason),
    ],
  };
}

/** @param {Decision} decision */
function steadyText({ chance }) {
  if (!chance) return gettext("No mistake. No win was left, so the aim was to leave few cards.");
  return gettext("No mistake. Your chance of winning: {chance}.", { chance: percent(chance) });
}

/** @type {(review: Review, line: Line, at: number) => Comment} */
function onOtherLine({ steps }, { shared }, at) {
  if (at < shared)
    return { marks: [], words: [paragraph(gettext("So far this is your line too."))] };
  if (at > shared || !steps[at]) return { marks: [], words: [] };
  return {
    marks: [{ move: steps[at].move, label: LABELS.you }],
    words: [paragraph(gettext("Here it leaves your line."))],
  };
}
