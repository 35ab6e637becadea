/** Numbers, times and results as the pages word them. */

/**
 * @typedef {"classic" | "relaxed"} Rules
 * @typedef {{cards_left: number, score: number, time_ms: number}} Result
 */

export const RULES = /** @type {const} */ (["classic", "relaxed"]);
export const RULES_NAMES = { classic: "Classic", relaxed: "Relaxed" };
export const NOTHING = "–";

/** @param {number} value */
export function number(value) {
  return value.toLocaleString("en");
}

/**
 * @param {number} amount
 * @param {string} noun
 */
export function count(amount, noun) {
  return `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/**
 * 3:07, or 1:03:07 from an hour up.
 * @param {number} ms
 */
export function duration(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/**
 * A moment on the visitor's own clock face.
 * @param {number} ms
 */
export function localTime(ms) {
  return new Date(ms).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
}

/**
 * A UTC day, which has the same name in every zone.
 * @param {string} date YYYY-MM-DD
 * @param {Intl.DateTimeFormatOptions} [parts]
 */
export function dayName(date, parts = { day: "numeric", month: "long", year: "numeric" }) {
  return new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

/** @param {Result} result */
export function outcome({ cards_left, score }) {
  const ending = cards_left ? `${count(cards_left, "card")} left` : "Cleared";
  return `${ending}, ${count(score, "point")}`;
}
