/** Numbers, times and results as the pages word them. */

import { isolated } from "./bidi.js";
import { gettext, LANGUAGE, ngettext, pgettext } from "./i18n.js";

export { DAILY_RULES, RULES } from "../engine/rules.js";

/**
 * @typedef {import("../engine/rules.js").Rules} Rules
 * @typedef {"classic" | "relaxed"} DailyRules
 * @typedef {"easy" | "medium" | "hard"} Level
 * @typedef {{cards_left: number, score: number, time_ms: number}} Result
 */

export const RULES_NAMES = {
  classic: pgettext("rules", "Classic"),
  relaxed: pgettext("rules", "Relaxed"),
  strict: pgettext("rules", "Strict"),
};
export const LEVEL_NAMES = {
  easy: pgettext("level", "Easy"),
  medium: pgettext("level", "Medium"),
  hard: pgettext("level", "Hard"),
  any: pgettext("level", "Any shuffle"),
};
export const NOTHING = "–";

/** With no region named, the site's English is British: "25 December". */
const LOCALE = LANGUAGE === "en" ? "en-GB" : LANGUAGE;

/** @param {number} value */
export function number(value) {
  return value.toLocaleString(LANGUAGE);
}

/** @param {number} fraction From 0 to 1. */
export function percent(fraction) {
  return fraction.toLocaleString(LANGUAGE, { style: "percent" });
}

/**
 * "A, B and C", or "A, B or C".
 * @param {string[]} items
 * @param {"conjunction" | "disjunction"} [type]
 */
export function list(items, type = "conjunction") {
  return new Intl.ListFormat(LOCALE, { type }).format(items.map(isolated));
}

/**
 * 3:07, or 1:03:07 from an hour up.
 * @param {number} ms
 */
export function duration(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return [...(hours ? [hours, padded(minutes)] : [minutes]), padded(seconds % 60)].join(":");
}

/**
 * A moment on the visitor's own clock face.
 * @param {number} ms
 */
export function localTime(ms) {
  return new Date(ms).toLocaleTimeString(LOCALE, { hour: "numeric", minute: "2-digit" });
}

/**
 * A UTC day, which has the same name in every zone.
 * @param {string} date YYYY-MM-DD
 * @param {Intl.DateTimeFormatOptions} [parts]
 */
export function dayName(date, parts = { day: "numeric", month: "long", year: "numeric" }) {
  return new Date(date).toLocaleDateString(LOCALE, { ...parts, timeZone: "UTC" });
}

/** @param {Result} result */
export function outcome({ cards_left, score }) {
  // A score is a multiple of five, so never singular.
  if (!cards_left) return gettext("Cleared, {score} points", { score });
  return ngettext(
    "{count} card left, {score} points",
    "{count} cards left, {score} points",
    cards_left,
    { score },
  );
}
