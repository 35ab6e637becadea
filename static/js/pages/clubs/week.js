/** A club's week as a scorecard. It is not a live region. */

import { find, make, setText } from "../../lib/dom.js";
import { dayName, NOTHING } from "../../lib/format.js";
import { gettext, ngettext, pgettext } from "../../lib/i18n.js";
import { addDays } from "../daily/days.js";
import { hasFinished } from "../parts/club-results.js";
import { markedStrokes, placeBadge, signAndWords, spoken, youTag } from "../rounds/cells.js";
import { figure } from "../rounds/golf.js";
import { rowHead, showRows } from "../rounds/rows.js";
import { nameOf } from "./frames.js";

/**
 * @import { DailyRules } from "../../lib/format.js"
 * @import { Clubhouse, Day, Row, Week } from "./frames.js"
 */

/** @param {string} monday */
export const weekName = (monday) =>
  gettext("Week of {date}", { date: dayName(monday, { day: "numeric", month: "long" }) });

/** @type {(club: Clubhouse, week: Week, rules: DailyRules) => void} */
export function showWeek(club, week, rules) {
  const dates = Array.from({ length: 7 }, (_, n) => addDays(week.monday, n));
  setText(find("#week-title"), weekName(week.monday));
  const isNet = week.tables[rules].some((row) => row.allowance !== null);
  showRows(find("#week thead"), [dayRow(dates, club.today, isNet)]);
  setText(find("#strokes-given"), strokesGiven(club, week, rules));
  find("#help-key").hidden = !week.tables[rules].some(({ days }) =>
    days.some((day) => day.state === "assisted"),
  );
  const rows = week.tables[rules].map((row) => memberRow(club, week, rules, row));
  showRows(find("#week tbody"), rows);

  const worst = club.worst;
  const notes = [
    week.assisted_counts
      ? gettext("A missed day scores {worst}, and no day scores worse.", { worst })
      : gettext("A day missed or played with help scores {worst}, and no day scores worse.", {
          worst,
        }),
    week.final
      ? gettext("This week is final.")
      : gettext("Places count each day still to play as {worst}.", { worst }),
  ];
  if (document.querySelector("#week a")) notes.push(gettext("Underlined scores open a replay."));
  setText(find("#week-notes"), notes.join(" "));
}

/** @type {(club: Clubhouse, week: Week, rules: DailyRules) => string} */
function strokesGiven(club, week, rules) {
  const own = week.tables[rules].find((row) => row.member === club.you)?.allowance;
  const words = [];
  if (typeof own === "number") {
    words.push(
      ngettext(
        "You get {count} stroke for the week.",
        "You get {count} strokes for the week.",
        own,
      ),
      gettext("Net is the gross total less the strokes given."),
    );
  }
  if (own !== undefined && week === club.weeks[0] && club.handicaps !== (own !== null)) {
    words.push(
      club.handicaps
        ? gettext("Handicaps start with the next new week.")
        : gettext("Handicaps end with this week."),
    );
  }
  return words.join(" ");
}

/** @type {(dates: string[], today: string, isNet: boolean) => import("../rounds/rows.js").Row} */
function dayRow(dates, today, isNet) {
  /** @type {(kind: string, ...content: (Node | string)[]) => HTMLElement} */
  const head = (kind, ...content) =>
    make("th", { scope: "col", role: "columnheader", class: kind }, ...content);
  const days = dates.map((date) => {
    const [short, long] = [dayName(date, { weekday: "short" }), dayName(date, { weekday: "long" })];
    const cell = head("hole", ...signAndWords(short, long));
    if (date === today) cell.setAttribute("aria-current", "date");
    return cell;
  });
  return {
    kind: "holes",
    cells: [
      head("", gettext("Player")),
      ...days,
      head("total", isNet ? gettext("Net") : gettext("Total")),
    ],
  };
}

/** @type {(club: Clubhouse, week: Week, rules: DailyRules, row: Row) => import("../rounds/rows.js").Row} */
function memberRow(club, week, rules, { member, place, total, days, allowance }) {
  const id = member === null ? "" : club.members[member].id;
  const isTied = week.tables[rules].filter((row) => row.place === place).length > 1;
  const head = rowHead(
    place ? placeBadge(place, isTied) : make("span", { class: "place" }),
    " ",
    make("bdi", {}, nameOf(club, member)),
    " ",
    member === club.you ? youTag() : "",
    allowance ? make("small", {}, " ", ngettext("gets {count}", "gets {count}", allowance)) : "",
  );
  const cells = days.map((day, n) => {
    let content = dayContent(day, club.par);
    if (id && n < week.unsealed && hasFinished(day)) {
      const href = `/club/${club.club}/replay/${id}/${addDays(week.monday, n)}/${rules}/`;
      content = [make("a", { href }, ...content, spoken(`, ${pgettext("noun", "Replay")}`))];
    }
    return make("td", { class: `hole ${day.state}`, role: "cell" }, ...content);
  });
  // Without this, a low total far down the table would look like a mistake.
  const behind = Math.max(...week.tables[rules].map((row) => scored(row.days))) - scored(days);
  const toPlay =
    behind && !week.final ? ngettext("{count} to play", "{count} to play", behind) : "";
  const gross = allowance === null ? "" : gettext("Gross {total}", { total: figure(total) });
  const notes = [gross, toPlay].flatMap((note) => (note ? [" ", make("small", {}, note)] : []));
  // Strokes for a whole week would make a member who has not played look like the leader.
  const sum = [gross && !place ? NOTHING : figure(total - (allowance ?? 0)), ...notes];
  return {
    kind: member === club.you ? "player you" : "player",
    cells: [head, ...cells, make("td", { class: "total", role: "cell" }, ...sum)],
  };
}

/** @param {Day[]} days */
const scored = (days) => days.filter((day) => day.strokes !== undefined).length;

/** @type {(day: Day, par: number) => HTMLElement[]} */
function dayContent({ state, strokes }, par) {
  if (state === "playing") return [make("i", { class: "pin" }, spoken(gettext("Playing")))];
  if (typeof strokes !== "number") {
    return state === "assisted" ? signAndWords(`${NOTHING}*`, gettext("With help")) : [];
  }
  if (state === "counted") return markedStrokes(strokes, par);
  return state === "assisted"
    ? signAndWords(`${strokes}*`, gettext("{strokes}, with help", { strokes }))
    : signAndWords(String(strokes), gettext("{strokes}, missed", { strokes }));
}
