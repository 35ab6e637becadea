/** What is worth saying about the streak today. The board's end panel says it too. */

import { gettext, ngettext } from "./i18n.js";
import { load, save } from "./storage.js";

const DAYS_FOR_A_REST_DAY = 7;
const KEY = "golf.streak";
/** The last day of the ended streak that an earlier page has told of. */
const alreadyTold = load(KEY, 1)?.ended;

/**
 * An ended streak is news on one page only.
 * @param {import("../pages/daily/types.js").Calendar} calendar
 * @returns {string} Empty on an ordinary day.
 */
export function streakNews(calendar) {
  const { played_streak, ended_streak, milestone, rest_days, just_rested, waiting } = calendar;
  if (ended_streak && ended_streak.last !== alreadyTold) {
    save(KEY, { format: 1, ended: ended_streak.last });
    return ngettext(
      "Welcome back! Your last streak ended at {count} day.",
      "Welcome back! Your last streak ended at {count} days.",
      ended_streak.days,
    );
  }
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
