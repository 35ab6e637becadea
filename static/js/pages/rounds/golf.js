/** A round's frames, and golf's ways of saying a score. */

import { gettext, LANGUAGE, pgettext } from "../../lib/i18n.js";

/**
 * @typedef {{strokes: number[], total: number}} Scores
 *
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {boolean} you
 * @property {number[]} strokes
 * @property {number} total
 * @property {number | null} place
 * @property {boolean} late
 * @property {boolean} left
 * @property {boolean} starter
 *
 * @typedef {object} Scorecard As in docs/rounds.md.
 * @property {string} round
 * @property {import("../../lib/format.js").Rules} rules
 * @property {number} holes
 * @property {number} par
 * @property {number} expires_ms
 * @property {boolean} final
 * @property {number} awaited
 * @property {boolean} closed
 * @property {boolean} may_close
 * @property {string | null} rematch
 * @property {"invited" | "playing" | "over" | null} rematch_state
 * @property {string | null} your_name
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
  return over > 0 ? `+${over}` : over ? figure(over) : pgettext("level par, in one letter", "E");
}

/** @param {number} over */
export function parWords(over) {
  if (over > 0) return gettext("{strokes} over par", { strokes: over });
  return over ? gettext("{strokes} under par", { strokes: -over }) : gettext("level par");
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

/** @param {number} place */
export function ordinal(place) {
  const form = new Intl.PluralRules(LANGUAGE, { type: "ordinal" }).select(place);
  if (form === "one") return pgettext("place", "{place}st", { place });
  if (form === "two") return pgettext("place", "{place}nd", { place });
  if (form === "few") return pgettext("place", "{place}rd", { place });
  return pgettext("place", "{place}th", { place });
}

/**
 * A day on the reader's own calendar, such as "25 December".
 * @param {number} ms
 */
export function dayOf(ms) {
  const locale = LANGUAGE === "en" ? "en-GB" : LANGUAGE;
  return new Date(ms).toLocaleDateString(locale, { day: "numeric", month: "long" });
}

/** @type {(card: Scorecard, player: Player) => boolean} */
export const isTied = ({ players }, player) =>
  players.some((other) => other !== player && other.place === player.place);
