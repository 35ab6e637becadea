/** Which moves of a lesson are right, and why the others are wrong. */

/**
 * @import { Position, Step } from "../../engine/position.js"
 * @import { Lesson } from "./lessons.js"
 */
import { after, arranged, DRAW, playableColumns, waste } from "../../engine/position.js";
import { gettext } from "../../lib/i18n.js";

/** @param {Lesson} lesson */
export function opening({ columns, waste, stock }) {
  const cards = columns.map((column) => column.split(" ").filter(Boolean));
  return arranged({ rules: "classic", columns: cards, waste, stock });
}

/** @type {(position: Position) => Step[]} */
export function legalSteps(position) {
  const plays = playableColumns(position).map(String);
  return position.stock && position.status === "playing" ? [...plays, DRAW] : plays;
}

/**
 * Why a legal step is wrong, or null if it is right.
 * @type {(lesson: Lesson, position: Position, step: Step) => string | null}
 */
export function objection(lesson, position, step) {
  if (step !== DRAW) {
    const card = position.columns[Number(step)].at(-1);
    return lesson.mistakes[`${card} on ${waste(position)}`] ?? null;
  }
  if (playableColumns(position).length === 0) return null;
  return gettext("A card still fitted, and that draw took away its chance. Play it first.");
}

/** @type {(lesson: Lesson, position: Position) => Step[]} */
export const rightSteps = (lesson, position) =>
  legalSteps(position).filter((step) => !objection(lesson, position, step));

/**
 * The first wrong move on the way to a position, and how many moves came before it.
 * @type {(lesson: Lesson, position: Position) => {moves: number, reason: string} | null}
 */
export function firstMistake(lesson, { line, moves }) {
  let position = opening(lesson);
  for (const step of line.slice(0, moves)) {
    const reason = objection(lesson, position, step);
    if (reason) return { moves: position.moves, reason };
    position = after(position, step);
  }
  return null;
}
