/** The chance of winning, move by move: as a line, and as a table. */

import { cardName } from "../../lib/cards.js";
import { find, make, tableRow } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { cardsText, decisionsOf, keyMoments, peakChance, percent } from "./chances.js";

/** @import { Review, Decision } from "./types.js" */

/** A long shot would be a flat line on the full scale. */
const SCALES = [0.02, 0.1, 0.2, 0.4, 0.6, 0.8, 1];

const plot = find("#chart-plot");

/**
 * @param {Review} review
 * @param {(moves: number) => void} onPick
 */
export function showChart(review, onPick) {
  const peak = peakChance(review);
  const decisions = decisionsOf(review);
  const top = SCALES.find((scale) => scale >= peak) ?? 1;
  plot.style.setProperty("--moves", String(decisions.length || 1));
  find("#chart-scale").replaceChildren(
    ...[top, top / 2, 0].map((chance) => make("span", {}, percent(chance))),
  );
  drawLine(decisions, top);
  showMarks(review, top);
  showTable(review);
  find("#chart").setAttribute(
    "aria-label",
    gettext(
      "Chart of your chance of winning: {opening} at the deal, and {peak} at its highest. A table follows.",
      { opening: percent(review.opening_chance), peak: percent(peak) },
    ),
  );

  const pick = (/** @type {MouseEvent} */ { clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const moves = Math.floor(((clientX - left) / width) * decisions.length);
    onPick(Math.max(0, Math.min(decisions.length, moves)));
  };
  plot.addEventListener("click", pick);
  plot.addEventListener("pointermove", (event) => event.buttons === 1 && pick(event));
}

/** @param {number | null} moves null while another line is being followed */
export function showCursor(moves) {
  const cursor = find("#chart-cursor");
  cursor.hidden = moves === null;
  cursor.style.setProperty("--at", String(moves));
}

/**
 * A draw that was also a slip has two parts: the decision, then the card.
 * @param {Decision[]} decisions
 * @param {number} top
 */
function drawLine(decisions, top) {
  /** @type {(at: number, chance: number) => string} */
  const point = (at, chance) => `${(100 * at) / decisions.length} ${100 - (100 * chance) / top}`;
  const paths = { area: "M0 100", steady: "", luck: "", cost: "" };
  for (const { at, move, before, cost, chance } of decisions) {
    const isDraw = move === "draw";
    const from = point(at, before);
    const decided = cost ? point(at + (isDraw ? 0.5 : 1), before - cost) : from;
    const to = point(at + 1, chance);
    paths.area += `L${from}L${decided}L${to}`;
    if (cost) paths.cost += `M${from}L${decided}`;
    if (isDraw || !cost) paths[isDraw && before ? "luck" : "steady"] += `M${decided}L${to}`;
  }
  paths.area += "V100Z";
  for (const [part, path] of Object.entries(paths)) {
    find(`.chart-${part}`, plot).setAttribute("d", path);
  }
}

/**
 * @param {Review} review
 * @param {number} top
 */
function showMarks(review, top) {
  const marks = keyMoments(review).map(({ at, before }) => {
    const mark = make("span", { class: "chart-mistake" });
    mark.style.setProperty("--at", String(at));
    mark.style.bottom = `${(100 * before) / top}%`;
    return mark;
  });
  find("#chart-marks").replaceChildren(...marks);
}

/** @param {Review} review */
function showTable(review) {
  const rows = decisionsOf(review).map(({ at, move, before, cost, cards_cost, chance }) => {
    const values = { number: at + 1, card: cardName(String(review.board.pile[at + 1])) };
    const isDraw = move === "draw";
    return tableRow(
      isDraw ? gettext("{number}. Draw: {card}", values) : gettext("{number}. {card}", values),
      [percent(before - cost), isDraw ? percent(chance) : "", cardsText(cards_cost)],
    );
  });
  const deal = tableRow(gettext("The deal"), [percent(review.opening_chance), "", ""]);
  find("#move-rows").replaceChildren(deal, ...rows);
}
