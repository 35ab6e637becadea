/**
 * The review's shapes. Only the type checker reads this file.
 *
 * @import { Board } from "../../board/types.js"
 *
 * @typedef {object} Step As in docs/coach.md, like Line and Review.
 * @property {string} move
 * @property {number} chance
 * @property {number} cost
 * @property {number} luck
 * @property {Advice | null} better
 * @property {number} cards_cost
 * @property {boolean} mistake
 * @property {string | null} habit
 *
 * @typedef {{move: string, win_chance: number, reason: string, run: string[]}} Advice
 *
 * @typedef {{line: string, pile: string[], score: number, cards_left: number}} Line
 *
 * @typedef {object} Review
 * @property {Board} board
 * @property {number} opening_chance
 * @property {Step[]} steps
 * @property {number | null} last_winnable
 * @property {Line | null} coach
 * @property {Line | null} best
 * @property {Record<string, string>} habits The name of each habit in `steps`.
 *
 * @typedef {Step & {at: number, before: number}} Decision
 *   A step, with the number of moves made and the chance of winning before it.
 *
 * @typedef {"you" | "coach" | "best"} Who
 */

export {};
