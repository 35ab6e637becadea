/**
 * The page's words. Each message is written in English where it is used, as a whole sentence with
 * named placeholders, so that gettext's tools can find it.
 */

/** @typedef {Record<string, string | number>} Values */

export const LANGUAGE = globalThis.document?.documentElement.lang || "en";

const plurals = new Intl.PluralRules(LANGUAGE);
const numbers = new Intl.NumberFormat(LANGUAGE);

/**
 * @example gettext("Column {column} is empty.", { column: 3 })
 * @param {string} message
 * @param {Values} [values]
 */
export function gettext(message, values = {}) {
  return message.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/**
 * @example ngettext("{count} card left", "{count} cards left", 3)
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Values} [values]
 */
export function ngettext(singular, plural, count, values = {}) {
  return gettext(plurals.select(count) === "one" ? singular : plural, { count, ...values });
}

/**
 * For a short message that means different things in different places.
 * @example pgettext("button", "Draw")
 * @param {string} _context
 * @param {string} message
 * @param {Values} [values]
 */
export function pgettext(_context, message, values = {}) {
  return gettext(message, values);
}
