/**
 * The page's words. Each message is written in English where it is used, as a whole sentence with
 * named placeholders, in one plain string literal. For another language, base.html first loads a
 * catalogue that the server makes from the .po file.
 */

import { isolated } from "./bidi.js";

/** @typedef {Record<string, string | number>} Values */

export const PAGE_LANGUAGE = globalThis.document?.documentElement.lang || "en";
const REGIONAL = new RegExp(`^${PAGE_LANGUAGE}-[A-Z]{2}$`);

/** For `Intl`: the page's language, with the browser's region if it names one, as in de-CH. */
export const LANGUAGE =
  globalThis.navigator?.languages?.find((tag) => REGIONAL.test(tag)) ?? PAGE_LANGUAGE;

/** @type {Map<string, any>} By the English: a translation, or its plural forms by category. */
const catalogue = new Map(Object.entries(/** @type {any} */ (globalThis).MESSAGES ?? {}));
const plurals = new Intl.PluralRules(PAGE_LANGUAGE);
const numbers = new Intl.NumberFormat(LANGUAGE);

/**
 * @example gettext("Column {column} is empty.", { column: 3 })
 * @param {string} message
 * @param {Values} [values]
 */
export function gettext(message, values = {}) {
  const translation = catalogue.get(message) ?? message;
  // A catalogue has one entry for a text that is also another message's singular.
  return fill(translation.one ?? translation.other ?? translation, values);
}

/**
 * @example ngettext("{count} card left", "{count} cards left", 3)
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Values} [values]
 */
export function ngettext(singular, plural, count, values = {}) {
  const forms = catalogue.get(singular) ?? { one: singular };
  return fill(forms[plurals.select(count)] ?? forms.other ?? plural, { count, ...values });
}

/**
 * For a short message that means different things in different places.
 * @example pgettext("button", "Draw")
 * @param {string} context
 * @param {string} message
 * @param {Values} [values]
 */
export function pgettext(context, message, values = {}) {
  return fill(catalogue.get(`${context}\x04${message}`) ?? message, values);
}

/**
 * @param {string} message
 * @param {Values} values
 */
function fill(message, values) {
  return message.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : isolated(value);
  });
}
