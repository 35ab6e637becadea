/** The two panels of bars: skill against luck, and the player against the coach and the best. */

import { cardsLeft } from "../../engine/position.js";
import { find, make } from "../../lib/dom.js";
import { count, localTime, number } from "../../lib/format.js";
import { account, amount, percent } from "./chances.js";

/**
 * @import { Review } from "./types.js"
 * @typedef {{kind: string, label: string, note: string, value: number, text: string}} Bar
 */

/** A daily is sealed until this long after its day began: see game/daily/calendar.py. */
const SEALED_MS = 26 * 3_600_000;

/** @param {Review} review */
export function showSummary(review) {
  showBars(find("#account"), accountBars(review));
  showBars(find("#scores"), scoreBars(review));
  const { sealed, daily } = review.board;
  find("#fewest").hidden = !review.best?.cards_left;
  find("#sealed").hidden = !sealed;
  if (sealed && daily) find("#opens").textContent = moment(Date.parse(daily.date) + SEALED_MS);
}

/** @param {number} ms */
function moment(ms) {
  const day = new Date(ms).toLocaleDateString("en-GB", { day: "numeric", month: "long" });
  return `on ${day} at ${localTime(ms)} your time`;
}

/**
 * @param {Review} review
 * @returns {Bar[]}
 */
function accountBars(review) {
  const { opening, cost, luck, end } = account(review);
  const slips = review.steps.filter((step) => step.better).length;
  const draws = review.steps.filter((step) => step.move === "draw").length;
  return [
    {
      kind: "deal",
      label: "The deal",
      note: "at the start",
      value: opening,
      text: percent(opening),
    },
    {
      kind: "cost",
      label: "Your decisions",
      note: slips ? `${count(slips, "slip")} in ${count(review.steps.length, "move")}` : "no slips",
      value: -cost,
      text: `cost ${amount(cost)}`,
    },
    {
      kind: "luck",
      label: "The draws",
      note: `${count(draws, "card")} turned`,
      value: luck,
      text: `${luck < 0 ? "took" : "gave"} ${amount(luck)}`,
    },
    { kind: "end", label: "At the end", note: "", value: end, text: percent(end) },
  ];
}

/**
 * @param {Review} review
 * @returns {Bar[]}
 */
function scoreBars({ board, coach, best }) {
  /** @type {(kind: string, label: string, score: number, left?: number) => Bar} */
  const bar = (kind, label, score, left) => {
    const note = left ? `${count(left, "card")} left` : "cleared";
    return { kind, label, note, value: score, text: number(score) };
  };
  // A daily's par and perfect are public even while its lines are not, and both clear the deal.
  const [par, perfect] = [coach?.score ?? board.daily?.par, best?.score ?? board.daily?.perfect];
  return [
    bar("you", "You", board.score, cardsLeft(board)),
    bar("coach", "The coach", par ?? 0, coach?.cards_left),
    bar("best", "Best possible", perfect ?? 0, best?.cards_left),
  ];
}

/**
 * Gains run right from a common zero, and losses left.
 * @param {HTMLElement} list
 * @param {Bar[]} bars
 */
function showBars(list, bars) {
  const values = bars.map((bar) => bar.value);
  const low = Math.min(0, ...values);
  const span = Math.max(0, ...values) - low || 1;
  list.style.setProperty("--zero", `${(100 * -low) / span}%`);
  const rows = bars.map(({ kind, label, note, value, text }) => {
    const fill = make("i");
    fill.style.left = `${(100 * (Math.min(0, value) - low)) / span}%`;
    fill.style.width = `${(100 * Math.abs(value)) / span}%`;
    return make(
      "div",
      { "data-bar": kind },
      make("dt", {}, label, " ", make("small", {}, note)),
      make("dd", {}, make("span", { class: "bar" }, fill), make("b", {}, text)),
    );
  });
  list.replaceChildren(...rows);
}
