/** A club's frames, as in game/features/clubs/view.py, and the commands that ask for them. */

import { Refusal } from "../../net/api.js";
import { ask } from "../../net/live.js";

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
 * Like `ask`. A time zone that the server does not know must not keep a player out.
 * @param {import("../../net/socket.js").Socket} socket
 * @param {string} type
 * @param {object} fields
 */
export async function askInZone(socket, type, fields) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  try {
    return await ask(socket, type, { ...fields, zone });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return ask(socket, type, fields);
  }
}
