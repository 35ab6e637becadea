/** The browser's copy of the statistics. Only the player's own reset or erase removes one. */

/** @import { Rules } from "../engine/rules.js" */
import { RULES } from "../engine/rules.js";
import { load, save } from "./storage.js";

/**
 * @typedef {object} Stats
 * @property {number} played
 * @property {number} won
 * @property {number} streak
 * @property {number} best_streak
 * @property {number | null} best_score
 * @property {number | null} best_time_ms
 * @property {number | null} fewest_moves
 * @property {number | null} longest_chain
 *
 * @typedef {object} PlayerRecord
 * @property {Stats} classic
 * @property {Stats} relaxed
 * @property {Stats} [strict] Missing from a copy that was kept before there were Strict games.
 * @property {string} [owner]
 * @property {{rules: Rules, score: number, won: boolean}[]} recent
 * @property {{rules: Rules, holes: number, total: number}[]} round_bests
 * @property {Record<Rules, Record<string, {played: number, won: number}>>} [levels]
 * @property {number} since_ms
 * @property {boolean} was_reset
 *
 * @typedef {object} Copies
 * @property {PlayerRecord | null} current The last record the server sent.
 * @property {PlayerRecord[]} shelved Earlier ones, holding games that the server no longer has.
 */

const KEY = "golf.record";
const FORMAT = 1;
const NEVER_FALL = /** @type {const} */ (["played", "won", "best_streak", "best_score"]);

/** @param {PlayerRecord} record */
export function gamesPlayed(record) {
  return RULES.reduce((sum, rules) => sum + (record[rules]?.played ?? 0), 0);
}

/** @returns {Copies} */
export function loadCopies() {
  const stored = load(KEY, FORMAT);
  return {
    current: isRecord(stored?.current) ? stored.current : null,
    shelved: Array.isArray(stored?.shelved) ? stored.shelved.filter(isRecord) : [],
  };
}

/**
 * Call with every record that the server sends.
 * @param {PlayerRecord} record
 */
export function keepRecord(record) {
  const { current, shelved } = loadCopies();
  const copies = current ? [current, ...shelved] : shelved;
  const kept = copies.filter((copy) => !isEmpty(copy) && !supersedes(record, copy));
  save(KEY, { format: FORMAT, current: record, shelved: kept });
}

export function dropShelved() {
  save(KEY, { format: FORMAT, current: loadCopies().current, shelved: [] });
}

/**
 * Whether the record carries on from the copy, or began with a reset after it. A server that was
 * restored from a backup has the same record with less in it.
 * @param {PlayerRecord} record
 * @param {PlayerRecord} copy
 */
function supersedes(record, copy) {
  if (record.since_ms !== copy.since_ms) return record.was_reset && record.since_ms > copy.since_ms;
  return RULES.every((rules) =>
    NEVER_FALL.every((field) => (record[rules]?.[field] ?? 0) >= (copy[rules]?.[field] ?? 0)),
  );
}

/** @param {PlayerRecord} record */
function isEmpty(record) {
  return gamesPlayed(record) === 0 && record.round_bests.length === 0;
}

/** @param {any} value */
function isRecord(value) {
  const counts = [value?.classic?.played, value?.relaxed?.played, value?.since_ms];
  return counts.every(Number.isFinite) && [value.recent, value.round_bests].every(Array.isArray);
}
