/** What opens the player, besides this browser's cookie. */

import { list } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { request } from "../../net/api.js";
import { localDay } from "../history/words.js";

/**
 * @typedef {object} WaysIn
 * @property {string} name
 * @property {string} owner
 * @property {string[]} former_owners Of the players who were merged into this one.
 * @property {number[]} keys_made_ms Two players who were merged may have had a key each.
 * @property {number} passkeys
 * @property {boolean} is_borrowed
 */

/** @returns {Promise<WaysIn>} */
export async function fetchWaysIn() {
  return (await request("/api/ways-in/")).json();
}

/** @param {WaysIn} ways Empty if there is neither a key nor a passkey. */
export function namedWaysIn({ keys_made_ms, passkeys }) {
  const keys = keys_made_ms.map((ms) =>
    gettext("the recovery key made on {date}", { date: localDay(ms) }),
  );
  return list(
    passkeys ? [...keys, ngettext("{count} passkey", "{count} passkeys", passkeys)] : keys,
  );
}

/** @param {WaysIn} ways */
export function describeSafety(ways) {
  const named = namedWaysIn(ways);
  return named
    ? gettext("You can get your progress back with: {ways}.", { ways: named })
    : gettext("You have no key or passkey yet, so clearing your browser could lose your progress.");
}
