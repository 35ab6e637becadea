/**
 * The parts of the `standings` frame, and the shape of /api/calendar/.
 *
 * @import { DailyRules, Result } from "../../lib/format.js"
 * @import { FrameOf } from "../../net/protocol.js"
 * @import { Streaks } from "../parts/streaks.js"
 *
 * @typedef {"clean" | "open"} BoardName
 * @typedef {FrameOf<"standings">} Standings
 * @typedef {Standings["deals"]["classic"]} Standing
 * @typedef {Standing["you"]} You
 * @typedef {Standing["open"][number]} Row
 * @typedef {Standing["histogram"][number]} Bar
 *
 * @typedef {object} Day
 * @property {string} date
 * @property {DailyRules} rules
 * @property {boolean} cleared_in_time
 * @property {boolean} in_played_streak
 * @property {Result | null} best
 * @property {Result | null} best_in_time
 *
 * @typedef {Streaks & {name: string, days: Day[], still_open: string | null}} Calendar
 */

export {};
