/** The day streaks in parts/streaks.html. */

import { find, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";

/**
 * @typedef {{current: number, best: number}} Streak
 * @typedef {{played_streak: Streak, streak: Streak}} Streaks
 */

/** @param {number} count */
export function dayCount(count) {
  return ngettext("{count} day", "{count} days", count);
}

/** @param {Streaks} streaks */
export function showStreaks({ played_streak, streak }) {
  show("streak", played_streak);
  show("cleared-streak", streak);
}

/**
 * @param {string} id
 * @param {Streak} streak
 */
function show(id, { current, best }) {
  setText(find(`#${id}`), dayCount(current));
  setText(find(`#best-${id}`), gettext("(best {count})", { count: best }));
}
