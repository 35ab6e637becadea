/** A round's frames, and golf's ways of saying a score. */

/**
 * @typedef {{strokes: number[], total: number}} Scores
 * @typedef {Scores & {name: string, you: boolean, place: number | null}} Player
 *
 * @typedef {object} Scorecard As in docs/protocol.md.
 * @property {string} round
 * @property {import("../../lib/format.js").Rules} rules
 * @property {number} holes
 * @property {number} par
 * @property {number} expires_ms
 * @property {string | null} rematch
 * @property {string | null} share
 * @property {string[]} games
 * @property {Scores} coach
 * @property {Player[]} players
 *
 * @typedef {object} Whereabouts One player in a `course` frame.
 * @property {string} name
 * @property {boolean} you
 * @property {boolean} here
 * @property {number | null} hole
 * @property {number | null} cards_left
 */

/** @param {number[]} strokes */
export const sum = (strokes) => strokes.reduce((total, each) => total + each, 0);

/** @type {(strokes: number[], par: number) => number} Over the holes played so far. */
export const overPar = (strokes, par) => sum(strokes) - par * strokes.length;

/** @param {number} strokes */
export const figure = (strokes) => String(strokes).replace("-", "−");

/** @param {number} over */
export function parFigure(over) {
  return over > 0 ? `+${over}` : over ? figure(over) : "E";
}

/** @param {number} over */
export function parWords(over) {
  return over ? `${Math.abs(over)} ${over > 0 ? "over" : "under"} par` : "level par";
}

/**
 * A hole can swing by dozens of strokes, so anything under par is a birdie and over it a bogey.
 * @param {number} strokes
 * @param {number} par
 */
export function markOf(strokes, par) {
  if (strokes <= 0) return "cleared";
  if (strokes === par) return "par";
  return strokes < par ? "birdie" : "bogey";
}

/** @param {number} place up to 20 */
export const ordinal = (place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

/** @type {(card: Scorecard, player: Player) => boolean} */
export const isTied = ({ players }, player) =>
  players.some((other) => other !== player && other.place === player.place);
