/**
 * The review's shapes. Only the type checker reads this file.
 *
 * @import { Board } from "../../board/types.js"
 *
 * @typedef {object} Step As in docs/protocol.md, like Line and Review.
 * @property {string} move
 * @property {number} chance
 * @property {number} cost
 * @property {number} luck
 * @property {{move: string, win_chance: number, reason: string} | null} better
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
 *
 * @typedef {Step & {at: number, before: number}} Turn
 *   A step, with the number of moves made and the chance of winning before it.
 *
 * @typedef {"you" | "coach" | "best"} Who
 */

export {};
