/** The shape of the `standings` frame, and what the page reads from it. */

/**
 * @import { Result, DailyRules } from "../../lib/format.js"
 *
 * @typedef {"clean" | "open"} BoardName
 * @typedef {Result & {rank: number, name: string, you: boolean}} Row
 * @typedef {{label: string, cleared: boolean, clean: number, open: number, par: boolean}} Bar
 * @typedef {{rank: number, of: number, percentile: number | null, bar: number}} Place
 *
 * @typedef {object} You
 * @property {"new" | "playing" | "stuck" | "won"} state
 * @property {Result | null} best
 * @property {string | null} share
 * @property {Place | null} clean
 * @property {Place | null} open
 *
 * @typedef {object} Standing
 * @property {number} par
 * @property {number} perfect
 * @property {string} difficulty
 * @property {number} players
 * @property {Row[]} clean
 * @property {Row[]} open
 * @property {Bar[]} histogram
 * @property {You} you
 *
 * @typedef {object} Standings
 * @property {string} date
 * @property {string} today
 * @property {number} now_ms
 * @property {number} next_day_ms
 * @property {number} ranked_until_ms
 * @property {Record<DailyRules, Standing>} deals
 */

/**
 * @param {Place} place
 * @param {BoardName} board
 */
export function placeInWords({ percentile }, board) {
  const results = board === "clean" ? "clean results" : "all results";
  if (percentile === null) return `The first ${board === "clean" ? "clean " : ""}result of the day`;
  return `Better than ${Math.floor(percentile)}% of ${results}`;
}
