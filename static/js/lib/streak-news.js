/** What is worth saying about the streak today. The board's end panel says it too. */

import { gettext, ngettext } from "./i18n.js";

const DAYS_FOR_A_REST_DAY = 7;

/**
 * @param {import("../pages/daily/types.js").Calendar} calendar
 * @returns {string} Empty on an ordinary day.
 */
export function streakNews({ played_streak, milestone, rest_days, just_rested, waiting }) {
  const endsAWeek = waiting.length < 2 && played_streak.current % DAYS_FOR_A_REST_DAY === 0;
  const news = [
    milestone && ngettext("{count} day in a row!", "{count} days in a row!", milestone),
    just_rested && gettext("A rest day covered yesterday, so your streak goes on."),
    endsAWeek &&
      rest_days &&
      ngettext(
        "You have {count} rest day, to cover a day that you miss.",
        "You have {count} rest days, to cover days that you miss.",
        rest_days,
      ),
  ];
  return news.filter(Boolean).join(" ");
}
