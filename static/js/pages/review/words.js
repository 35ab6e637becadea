/** Games, runs and the cost of a move, in words. */

import { cardName } from "../../lib/cards.js";
import { make } from "../../lib/dom.js";
import { dayName, RULES_NAMES } from "../../lib/format.js";
import { gettext, ngettext, pgettext } from "../../lib/i18n.js";
import { NOTICEABLE_CARDS, NOTICEABLE_CHANCE, percent } from "./chances.js";

/**
 * @import { BoardView } from "../../net/protocol.js"
 * @import { Decision } from "./types.js"
 */

/** @type {Record<string, string>} */
const SUIT_SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @param {BoardView} board */
export function gameName({ rules, deal, daily, hole, kind }) {
  const day = daily && dayName(daily.date, { day: "numeric", month: "short" });
  const parts = [
    kind === "practice" && gettext("Practice"),
    deal && gettext("Deal {number}", { number: deal }),
    day && gettext("Daily, {day}", { day }),
    hole && gettext("Hole {number} of {holes}", { number: hole.number, holes: hole.holes }),
  ];
  return [gettext("Review"), ...parts, RULES_NAMES[rules]].filter(Boolean).join(" · ");
}

/**
 * A labelled row of small cards. An empty run is a draw.
 * @type {(label: string, run: string[], isAdvice?: boolean) => HTMLElement}
 */
export function runElement(label, run, isAdvice = false) {
  const cards = run.map((card) =>
    make(
      "span",
      { class: `run-card run-${card[1]}`, role: "img", "aria-label": cardName(card) },
      card[0].replace("T", "10") + SUIT_SIGNS[card[1]],
    ),
  );
  const moves = run.length ? cards : [make("span", {}, pgettext("button", "Draw"))];
  return make("p", { class: isAdvice ? "run advised" : "run" }, make("b", {}, label), ...moves);
}

/**
 * What a mistake cost, before any card was turned.
 * @param {Decision} decision
 */
export function costText({ before, cost, cards_cost }) {
  if (cost >= NOTICEABLE_CHANCE || cards_cost < NOTICEABLE_CARDS) {
    const values = { before: percent(before), after: percent(before - cost) };
    return gettext("It cut your chance of winning from {before} to {after}.", values);
  }
  return ngettext(
    "On average it leaves {count} more card.",
    "On average it leaves {count} more cards.",
    Math.round(cards_cost * 10) / 10,
  );
}

/** @param {Decision} decision a draw */
export function luckText({ before, cost, luck, chance }) {
  if (Math.abs(luck) < NOTICEABLE_CHANCE) return "";
  const values = { before: percent(before - cost), after: percent(chance) };
  if (luck > 0) return gettext("A lucky card: your chance rose from {before} to {after}.", values);
  return gettext("An unlucky card: your chance fell from {before} to {after}.", values);
}
