/**
 * The parts of the `standings` frame, and the shape of /api/calendar/.
 *
 * @import { DailyRules, Result } from "../../lib/format.js"
 * @import { FrameOf } from "../../net/protocol.js"
 *
 * @typedef {"clean" | "open"} BoardName
 * @typedef {FrameOf<"standings">} Standings
 * @typedef {Standings["deals"]["classic"]} Standing
 * @typedef {Standing["you"]} You
 * @typedef {Standing["open"][number]} Row
 * @typedef {Standing["opponents"][number]} Opponent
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
 * @typedef {{cleared: number, medal: "bronze" | "silver" | "gold" | null}} Month
 *
 * @typedef {object} Calendar As it is when a zone is given.
 * @property {string} name
 * @property {{current: number, best: number}} played_streak
 * @property {number | null} milestone
 * @property {number} rest_days
 * @property {string[]} rested
 * @property {string | null} just_rested
 * @property {{days: number, last: string} | null} ended_streak
 * @property {number} dates_played
 * @property {Record<string, Month>} months
 * @property {Day[]} days
 * @property {string} today
 * @property {DailyRules[]} waiting
 * @property {string | null} still_open
 * @property {number} now_ms
 * @property {number} next_day_ms
 */

export {};
