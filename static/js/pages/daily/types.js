/**
 * The shapes of the `standings` frame and of /api/calendar/. See docs/daily.md.
 *
 * @import { DailyRules, Level, Result } from "../../lib/format.js"
 * @import { Streaks } from "../parts/streaks.js"
 *
 * @typedef {"clean" | "open"} BoardName
 * @typedef {Result & {rank: number, name: string, you: boolean}} Row
 * @typedef {{label: string, cleared: boolean, clean: number, open: number, par: boolean}} Bar
 * @typedef {{rank: number, of: number, percentile: number | null, bar: number}} Place
 *
 * @typedef {object} You
 * @property {"new" | "playing" | "stuck" | "won"} state
 * @property {boolean} expired
 * @property {number | null} ranked_until_ms
 * @property {Result | null} best
 * @property {Result | null} best_in_time
 * @property {Result | null} best_clean
 * @property {string | null} share
 * @property {Place | null} clean
 * @property {Place | null} open
 *
 * @typedef {object} Standing
 * @property {number} par
 * @property {number} perfect
 * @property {Level} difficulty
 * @property {number} players
 * @property {Row[]} clean
 * @property {Row[]} open
 * @property {Bar[]} histogram
 * @property {You} you
 *
 * @typedef {object} Standings
 * @property {string} date
 * @property {string} today
 * @property {string} zone
 * @property {number} now_ms
 * @property {number} next_day_ms
 * @property {number} sealed_until_ms
 * @property {Record<DailyRules, Standing>} deals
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
