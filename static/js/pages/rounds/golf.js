/** A round's frames, and golf's ways of saying a score. */

import { gettext, LANGUAGE, pgettext } from "../../lib/i18n.js";

/**
 * @import { FrameOf } from "../../net/protocol.js"
 * @typedef {FrameOf<"scorecard">} Scorecard
 * @typedef {Scorecard["players"][number]} Player
 * @typedef {FrameOf<"course">["players"][number]} Whereabouts
 */

/** @param {number[]} strokes */
export const sum = (strokes) => strokes.reduce((total, each) => total + each, 0);

/** @type {(strokes: number[], par: number) => number} Over the holes played so far. */
export const overPar = (strokes, par) => sum(strokes) - par * strokes.length;

/**
 * The players, and the coach, who comes as a guest to a round that has no other computer.
 * @param {Scorecard} card
 * @returns {Player[]}
 */
export function withGuest({ players, coach, match }) {
  if (match || players.some((player) => player.computer)) return players;
  const flags = { you: false, late: false, left: false, starter: false, awaited: false };
  const guest = {
    seat: 0,
    name: gettext("The coach"),
    computer: "coach",
    allowance: 0,
    place: null,
  };
  return [...players, { ...flags, ...guest, ...coach, out_of_time: false }];
}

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
 * The CSS class of a score's mark: a birdie's ring under par, and a bogey's square over it.
 * @param {number} strokes
 * @param {number} par
 */
export function markOf(strokes, par) {
  if (strokes <= 0) return "cleared";
  if (strokes === par) return "par";
  return strokes < par ? "birdie" : "bogey";
}

/**
 * One hole's score, spoken. Only one stroke from par is a birdie or a bogey.
 * @param {number} strokes
 * @param {number} par
 */
export function holeWords(strokes, par) {
  const score = parWords(strokes - par);
  if (strokes <= 0) return gettext("cleared, {score}", { score });
  if (strokes === par - 1) return gettext("birdie, {score}", { score });
  if (strokes === par + 1) return gettext("bogey, {score}", { score });
  return strokes === par ? gettext("par") : score;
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
