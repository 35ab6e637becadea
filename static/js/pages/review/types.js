/**
 * The review's shapes. Only the type checker reads this file.
 *
 * @import { FrameOf, Step } from "../../net/protocol.js"
 *
 * @typedef {FrameOf<"review">} Review
 *
 * @typedef {Pick<Review, "opening_chance" | "steps" | "habits">} Grades
 *   Of the whole game, or of the moves up to its first mistake.
 *
 * @typedef {Step & {at: number, before: number}} Decision
 *   A step, with the number of moves made and the chance of winning before it.
 *
 * @typedef {"you" | "coach" | "best"} Who
 */

export {};
