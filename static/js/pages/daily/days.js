/** Arithmetic on dates, written YYYY-MM-DD so that they sort as text. */

/**
 * @param {string} date
 * @param {number} days
 */
export function addDays(date, days) {
  const moment = new Date(date);
  moment.setUTCDate(moment.getUTCDate() + days);
  return moment.toISOString().slice(0, 10);
}

/**
 * The first day of this date's month, or of a month so many from it.
 * @param {string} date
 * @param {number} [months]
 */
export function monthStart(date, months = 0) {
  const moment = new Date(date);
  moment.setUTCMonth(moment.getUTCMonth() + months, 1);
  return moment.toISOString().slice(0, 10);
}

/**
 * The same day of another month, or that month's last day if it is shorter.
 * @param {string} date
 * @param {number} months
 */
export function addMonths(date, months) {
  const first = monthStart(date, months);
  return clamp(first.slice(0, 8) + date.slice(8), first, addDays(monthStart(first, 1), -1));
}

/**
 * From 0 for Monday.
 * @param {string} date
 */
export function weekday(date) {
  return (new Date(date).getUTCDay() + 6) % 7;
}

/**
 * @param {string} date
 * @param {string} first
 * @param {string} last
 */
export function clamp(date, first, last) {
  return [first, date, last].sort()[1] ?? date;
}
