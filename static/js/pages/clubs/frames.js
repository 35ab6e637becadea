/** A club's `clubhouse` frame, with its rows written out. */

import { gettext } from "../../lib/i18n.js";

/**
 * @import { DailyRules } from "../../lib/format.js"
 * @import { Command, FrameOf, WeekView } from "../../net/protocol.js"
 *
 * @typedef {Extract<Command, {club: string}>["type"]} ClubCommand
 * @typedef {WeekView["days"][number]} Day
 * @typedef {{member: number | null, place: number | null, total: number, days: Day[], allowance: number | null}} Row
 * @typedef {Omit<WeekView, "tables" | "days"> & {tables: Record<DailyRules, Row[]>}} Week
 * @typedef {Omit<FrameOf<"clubhouse">, "weeks"> & {weeks: Week[]}} Clubhouse
 */

/** @type {(club: Clubhouse, member: number | null) => string} */
export const nameOf = ({ members }, member) =>
  member === null ? gettext("Former member") : members[member].name;

/**
 * @param {FrameOf<"clubhouse">} frame
 * @returns {Clubhouse}
 */
export function unpacked(frame) {
  const weeks = frame.weeks.map(({ tables, days, ...week }) => {
    /** @type {(row: WeekView["tables"]["classic"][number]) => Row} */
    const row = ([member, place, total, at, allowance]) => ({
      allowance,
      member,
      place,
      total,
      days: at.map((n) => days[n]),
    });
    return {
      ...week,
      tables: { classic: tables.classic.map(row), relaxed: tables.relaxed.map(row) },
    };
  });
  return { ...frame, weeks };
}
