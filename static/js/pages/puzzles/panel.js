/** What a puzzle and a review's question share: the words beside the table, and the buttons. */

import { focusCards } from "../../board/keys.js";
import { columnButtons, markHint, stock } from "../../board/layout.js";
import { announce } from "../../board/notice.js";
import { RANKS, rankName } from "../../lib/cards.js";
import { find, findAll, make, setText } from "../../lib/dom.js";
import { list } from "../../lib/format.js";
import { gettext } from "../../lib/i18n.js";

/** @import { Position } from "../../engine/position.js" */

const heading = find("#heading");

/** @type {(title: string, words: (HTMLElement | string)[]) => void} */
export function tell(title, words) {
  const parts = words
    .filter(Boolean)
    .map((part) => (typeof part === "string" ? make("p", {}, part) : part));
  setText(heading, title);
  find("#words").replaceChildren(...parts);
  announce([`${title}.`, ...words.filter((part) => typeof part === "string")].join(" "));
}

/** @param {string[]} shown the ids of the buttons to offer */
export function offer(...shown) {
  const focused = document.activeElement;
  for (const button of findAll(".puzzle-buttons button"))
    button.hidden = !shown.includes(button.id);
  // Outside the cards, a screen reader would keep the digit keys for itself.
  if (focused?.closest("[hidden]")) focusCards();
}

/** @param {string[]} cards */
export function stockText(cards) {
  if (cards.length === 0) return gettext("The stock is empty.");
  const ranks = [...cards].sort((a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0])).map(rankName);
  return gettext("In the stock, in any order: {ranks}.", { ranks: list(ranks) });
}

/** @type {(position: Position, run: string[], named: string[]) => void} */
export function pointAt({ columns }, run, named) {
  const column = columns.findIndex((cards) => cards.includes(run[0]));
  markHint(columnButtons[column] ?? stock, run, named);
}

/**
 * The order makes no difference to any grade, so it need not be unpredictable.
 * @param {string[]} cards
 */
export function shuffled(cards) {
  const left = [...cards];
  return cards.flatMap(() => left.splice(Math.floor(Math.random() * left.length), 1));
}
