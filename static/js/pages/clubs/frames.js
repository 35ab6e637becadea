/** A club's frames, as in game/features/clubs/view.py. */

/**
 * @import { DailyRules, Rules } from "../../lib/format.js"
 *
 * @typedef {object} Day
 * @property {"open" | "playing" | "counted" | "assisted" | "missed"} state
 * @property {number} [strokes]
 * @property {number} [cards_left]
 * @property {boolean} [clean]
 *
 * @typedef {{member: number, place: number | null, total: number, days: Day[]}} Row
 *
 * @typedef {object} Week
 * @property {string} monday
 * @property {boolean} final
 * @property {boolean} assisted_counts
 * @property {number} unsealed
 * @property {Record<DailyRules, Row[]>} tables
 *
 * @typedef {object} Clubhouse
 * @property {string} club
 * @property {string} name
 * @property {string} today
 * @property {number} par
 * @property {number} worst
 * @property {boolean} assisted_counts
 * @property {{id: string, name: string}[]} members
 * @property {number} you
 * @property {string} your_name
 * @property {Week[]} weeks
 * @property {{monday: string, rules: DailyRules, names: string[], total: number}[]} winners
 * @property {{round: string, rules: Rules, holes: number, players: number, joined: boolean, finished: boolean} | null} round
 */

/**
 * A `clubhouse` frame, with its rows written out.
 * @param {import("../../net/socket.js").Frame} frame
 * @returns {Clubhouse}
 */
export function unpacked(frame) {
  /** @typedef {[member: number, place: number | null, total: number, days: number[]]} PackedRow */
  /** @type {(Omit<Week, "tables"> & {tables: Record<DailyRules, PackedRow[]>, days: Day[]})[]} */
  const packed = frame.weeks;
  const weeks = packed.map(({ tables, days, ...week }) => {
    /** @type {(row: PackedRow) => Row} */
    const row = ([member, place, total, at]) => ({
      member,
      place,
      total,
      days: at.map((n) => days[n]),
    });
    return {
      ...week,
      tables: { classic: tables.classic.map(row), relaxed: tables.relaxed.map(row) },
    };
  });
  return { .../** @type {typeof frame & Clubhouse} */ (frame), weeks };
}
