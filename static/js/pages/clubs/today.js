/** The top of a club's page: today's daily, and who has played it. */

import { find, setChildren, setText } from "../../lib/dom.js";
import { dayName, list } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { weekday } from "../daily/days.js";
import { hasFinished, playedOf, resultItem } from "../parts/club-results.js";

/** @import { Clubhouse, Day } from "./frames.js" */

const MOST_NAMED = 6;
/** @type {Day} */
const NOT_PLAYED = { state: "open" };

/** @type {(club: Clubhouse, rules: import("../../lib/format.js").DailyRules) => void} */
export function showToday(club, rules) {
  const [week] = club.weeks;
  const rowOf = new Map(week.tables[rules].map((row) => [row.member, row]));
  const results = club.members.map(({ name }, member) => ({
    name,
    you: member === club.you,
    day: rowOf.get(member)?.days[weekday(club.today)] ?? NOT_PLAYED,
  }));
  const played = results.filter(({ day }) => hasFinished(day));
  played.sort((a, b) => order(a.day) - order(b.day));
  const playing = results.filter(({ day }) => day.state === "playing");
  const waiting = results.filter((each) => !played.includes(each) && !playing.includes(each));

  setText(
    find("#headline"),
    dayName(club.today, { weekday: "long", day: "numeric", month: "long" }),
  );
  setText(find("#detail"), playedOf(played.length, results.length));
  setChildren(find("#today"), [...played, ...playing].map(resultItem));
  setText(find("#waiting"), yetToPlay(waiting.map(({ name }) => name)));

  const state = results.find(({ you }) => you)?.day.state;
  const play = find("#play");
  const isDone = state === "counted" || state === "assisted";
  play.setAttribute("href", isDone ? `/daily/?rules=${rules}` : `/daily/${club.today}/${rules}/`);
  const action = state === "playing" ? gettext("Continue") : gettext("Play today’s deal");
  setText(play, isDone ? gettext("Your daily result") : action);
  play.classList.toggle("primary", !isDone);
}

/** @param {Day} day Results that count come first, each group best first. */
const order = ({ state, cards_left, strokes }) =>
  (state === "counted" ? 0 : 100) + (cards_left || Math.min(strokes ?? 0, 0));

/** @param {string[]} names */
function yetToPlay(names) {
  if (names.length > MOST_NAMED) {
    return ngettext(
      "{count} member has yet to play.",
      "{count} members have yet to play.",
      names.length,
    );
  }
  return names.length ? gettext("Yet to play: {names}.", { names: list(names) }) : "";
}
