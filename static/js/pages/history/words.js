/** How the history names a game and writes a number of strokes. */

/** @import { Source } from "./types.js" */
import { dayName } from "../../lib/format.js";
import { gettext, LANGUAGE } from "../../lib/i18n.js";

/** @param {Source} source */
export function gameName({ kind, deal, date, hole }) {
  if (date) {
    return gettext("Daily of {date}", { date: dayName(date, { day: "numeric", month: "short" }) });
  }
  if (hole) return gettext("Hole {number}", { number: hole });
  if (!deal) return kind === "practice" ? gettext("Practice") : gettext("A game");
  return kind === "practice"
    ? gettext("Practice on deal {deal}", { deal })
    : gettext("Deal {deal}", { deal });
}

/** @param {number} strokes */
export const tenths = (strokes) =>
  strokes.toLocaleString(LANGUAGE, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/**
 * The day on the player's own calendar, with its year unless that is this one.
 * @param {number} ms
 */
export function localDay(ms) {
  const moment = new Date(ms);
  const day = new Date(ms - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return dayName(day, { day: "numeric", month: "short", year });
}
