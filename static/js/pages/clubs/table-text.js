/** A week's table as text for a chat. */

import { isolated } from "../../lib/bidi.js";
import { RULES_NAMES } from "../../lib/format.js";
import { gettext } from "../../lib/i18n.js";
import { markOf } from "../rounds/golf.js";
import { nameOf } from "./frames.js";
import { weekName } from "./week.js";

/** @import { Clubhouse, Day, Week } from "./frames.js" */

/** @type {Record<string, string>} */
const MARKS = { cleared: "⛳", birdie: "🟢", par: "⚪", bogey: "🟧" };

/** @type {(club: Clubhouse, week: Week, rules: import("../../lib/format.js").DailyRules) => string} */
export function tableText(club, week, rules) {
  const placed = week.tables[rules].filter((row) => row.place);
  const length = Math.max(
    0,
    ...placed.flatMap(({ days }) => days.map((day, n) => (day.strokes === undefined ? 0 : n + 1))),
  );
  const lines = placed.map(({ member, place, total, days, allowance }) => {
    const net = gettext("{total} net", { total: total - (allowance ?? 0) });
    const marks = days.slice(0, length).map((day) => mark(day, club.par));
    return `${place}. ${isolated(nameOf(club, member))} · ${allowance === null ? total : net}\n${marks.join("")}`;
  });
  const heading = gettext("{club} · {rules} Golf Solitaire", {
    club: club.name,
    rules: RULES_NAMES[rules],
  });
  const body = lines.length ? lines : [gettext("Nobody has a result yet.")];
  return [heading, weekName(week.monday), ...body].join("\n");
}

/** @type {(day: Day, par: number) => string} */
function mark({ state, strokes }, par) {
  if (typeof strokes !== "number") return "▫️";
  return state === "counted" ? MARKS[markOf(strokes, par)] : "➖";
}
