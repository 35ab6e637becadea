/**
 * The page's words. Each message is written in English where it is used, as a whole sentence with
 * named placeholders, in one plain string literal. For another language the server replaces those
 * literals before it sends the script, so there is no catalogue to load: see docs/languages.md.
 */

/** @typedef {Record<string, string | number>} Values */

export const PAGE_LANGUAGE = globalThis.document?.documentElement.lang || "en";
const REGIONAL = new RegExp(`^${PAGE_LANGUAGE}-[A-Z]{2}$`);

/** For `Intl`: the page's language, with the browser's region if it names one, as in de-CH. */
export const LANGUAGE =
  globalThis.navigator?.languages?.find((tag) => REGIONAL.test(tag)) ?? PAGE_LANGUAGE;

const plurals = new Intl.PluralRules(PAGE_LANGUAGE);
const numbers = new Intl.NumberFormat(LANGUAGE);

/**
 * @example gettext("Column {column} is empty.", { column: 3 })
 * @param {string} message
 * @param {Values} [values]
 */
export function gettext(message, values = {}) {
  return fill(message, values);
}

/**
 * @example ngettext("{count} card left", "{count} cards left", 3)
 * @param {string | Record<string, string>} singular a translation has its forms here, by category
 * @param {string} plural
 * @param {number} count
 * @param {Values} [values]
 */
export function ngettext(singular, plural, count, values = {}) {
  const forms = typeof singular === "string" ? { one: singular } : singular;
  return fill(forms[plurals.select(count)] ?? plural, { count, ...values });
}

/**
 * For a short message that means different things in different places.
 * @example pgettext("button", "Draw")
 * @param {string} _context
 * @param {string} message
 * @param {Values} [values]
 */
export function pgettext(_context, message, values = {}) {
  return fill(message, values);
}

/**
 * @param {string} message
 * @param {Values} values
 */
function fill(message, values) {
  return message.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : value;
  });
}
