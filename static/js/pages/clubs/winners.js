/** Who won last week, or when that will be known, and the winners of the weeks before. */

import { act } from "../../lib/action.js";
import { find, make, setChildren, setText } from "../../lib/dom.js";
import { dayName, list, localTime } from "../../lib/format.js";
import { gettext, LANGUAGE, ngettext } from "../../lib/i18n.js";
import { request } from "../../net/api.js";
import { figure } from "../rounds/golf.js";

/**
 * @import { DailyRules } from "../../lib/format.js"
 * @import { WinnersView } from "../../net/protocol.js"
 * @import { Clubhouse } from "./frames.js"
 */

const earlier = find("#earlier-winners");
/** @type {{forClub: string, winners: WinnersView[]} | null} Every week's, once asked for. */
let fetched = null;

/** @type {(club: Clubhouse, rules: DailyRules) => void} */
export function showWinners(club, rules) {
  const news = lastWeekInWords(club, rules);
  setText(find("#last-week"), news);
  find("#last-week").hidden = !news;

  const forClub = JSON.stringify([club.members, club.winners]);
  const all = fetched?.forClub === forClub ? fetched.winners : null;
  const rows = (all ?? club.winners).filter((week) => week.rules === rules).map(winnersRow);
  setChildren(find("#winners tbody"), rows);
  earlier.hidden = Boolean(all) || !club.has_earlier_winners;
  find("#winners").hidden = rows.length === 0 && !club.has_earlier_winners;
  earlier.onclick = () =>
    act(earlier, find("#winners-status"), async () => {
      fetched = { forClub, ...(await (await request(`/api/club/${club.club}/winners/`)).json()) };
      find("#winners summary").focus();
      showWinners(club, rules);
      return "";
    });
}

/** @type {(club: Clubhouse, rules: DailyRules) => string} */
function lastWeekInWords({ weeks: [, week], winners }, rules) {
  if (!week?.tables[rules].some((row) => row.place)) return "";
  const won = winners.find((each) => each.monday === week.monday && each.rules === rules);
  if (!won) {
    return gettext(
      "Last week’s winner will be known at {time} on {weekday}, once Sunday is over everywhere.",
      {
        time: localTime(week.final_ms),
        weekday: new Date(week.final_ms).toLocaleDateString(LANGUAGE, { weekday: "long" }),
      },
    );
  }
  return ngettext(
    "Last week’s winner: {names}, with {total}.",
    "Last week’s winners: {names}, with {total}.",
    won.names.length,
    { names: namesOf(won), total: totalOf(won) },
  );
}

/** @param {WinnersView} winners */
function winnersRow(winners) {
  return make(
    "tr",
    {},
    make("th", { scope: "row" }, dayName(winners.monday, { dateStyle: "medium" })),
    make("td", {}, namesOf(winners)),
    make("td", { class: "number" }, totalOf(winners)),
  );
}

/** @param {WinnersView} winners */
function namesOf({ names, others }) {
  return list(others ? [...names, ngettext("{count} other", "{count} others", others)] : names);
}

/** @param {WinnersView} winners */
function totalOf({ total, is_net }) {
  return is_net ? gettext("{total} net", { total: figure(total) }) : figure(total);
}
