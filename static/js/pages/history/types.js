/**
 * The reply of /api/history/, as game/features/history/view.py builds it.
 *
 * @import { Rules } from "../../lib/format.js"
 *
 * @typedef {object} Source Which game it was.
 * @property {string} game
 * @property {string} kind
 * @property {string | null} deal
 * @property {string | null} date
 * @property {number | null} hole
 *
 * @typedef {object} Ending
 * @property {Rules} rules
 * @property {boolean} won
 * @property {boolean} finished
 * @property {boolean} sealed
 * @property {number} score
 * @property {number} cards_left
 * @property {"easy" | "medium" | "hard" | null} level
 * @property {number | null} cards_cost
 * @property {number} share How much of the game the cost is from.
 * @property {"imported" | "practice" | "repeat" | "helped" | "no_moves" | null} uncounted
 * @property {boolean} imported
 *
 * @typedef {object} Moment
 * @property {number} ended_ms
 * @property {boolean} dated False if the server's clock was wrong, so that no date is shown.
 *
 * @typedef {Source & Ending & Moment} PastGame
 *
 * @typedef {object} Habit
 * @property {string} habit
 * @property {string} name
 * @property {string} tip
 * @property {number} strokes
 * @property {number} times
 * @property {(Source & {move: number})[]} examples
 *
 * @typedef {{id: string, name: string, picture: string, handicap: Record<Rules, number>}} Opponent
 *
 * @typedef {object} Form
 * @property {boolean} provisional
 * @property {number | null} playing_handicap
 * @property {Opponent | null} plays_like
 * @property {Opponent | null} next
 * @property {number | null} handicap
 * @property {number} games
 * @property {number} grading
 * @property {(Moment & {handicap: number})[]} trend
 * @property {Habit[]} habits
 *
 * @typedef {object} Reply
 * @property {PastGame[]} games
 * @property {boolean} more
 * @property {number} matching
 * @property {number} total
 * @property {number} limit
 * @property {number} grading
 * @property {Record<Rules, Form>} form
 */

export {};
