/** A board to look at rather than play on. Its cards keep their elements, so they slide. */

import { positionText } from "../../board/words.js";
import { cardsLeft } from "../../engine/position.js";
import { cardElement } from "../../lib/cards.js";
import { make } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { gettext, pgettext } from "../../lib/i18n.js";

/**
 * @import { Position } from "../../engine/position.js"
 *
 * @typedef {[column: number, row: number]} Spot In columns across, and overlapping cards down.
 * @typedef {{move: string, label: string, isAdvice?: boolean, run?: string[], named?: string[]}} Mark
 *   A ring round a card or the stock. The cards of `run` are numbered, and `named` ones outlined.
 */

const PILE_ROW = 8.1;
/** A marked card is pulled down this far, so that its ring hides nothing of the card behind. */
const PULL = 0.25;
/** @type {Spot} */
const WASTE = [2.35, PILE_ROW];
/** @type {Spot} */
const STOCK = [3.65, PILE_ROW];

/**
 * @param {HTMLElement} element
 * @param {Spot} spot
 */
function place(element, [column, row]) {
  element.style.setProperty("--column", String(column));
  element.style.setProperty("--row", String(row));
  return element;
}

/**
 * Where each card in sight lies, lowest first.
 * @param {Position} board
 * @param {Mark[]} marks
 */
function spotsOf({ columns, pile }, marks) {
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  for (const [column, cards] of columns.entries()) {
    for (const [row, card] of cards.entries()) {
      spots.set(card, [column, marks.some(({ move }) => move === card) ? row + PULL : row]);
    }
  }
  // The card underneath shows while the top one is on its way.
  for (const card of pile.slice(-2)) spots.set(String(card), WASTE);
  return spots;
}

export class Diagram {
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  #back = place(cardElement(null), STOCK);
  #stock = place(make("span", { class: "diagram-stock" }), STOCK);
  #score = make("b");
  #left = make("b");
  #marks = make("div");
  #felt = make(
    "div",
    { class: "diagram-felt", "aria-hidden": "true" },
    make("span", { class: "diagram-count" }, gettext("Score"), this.#score),
    make("span", { class: "diagram-count" }, pgettext("cards", "Left"), this.#left),
    this.#back,
    this.#stock,
    this.#marks,
  );
  element = make("div", { class: "diagram", role: "img" }, this.#felt);

  /**
   * @param {Position} board
   * @param {Mark[]} marks
   */
  show(board, marks) {
    const spots = spotsOf(board, marks);
    for (const [card, element] of this.#cards) element.hidden = !spots.has(card);
    for (const [layer, [card, spot]] of [...spots].entries()) {
      place(this.#card(card), spot).style.zIndex = String(layer);
    }
    const named = marks.flatMap(({ named = [], run = [] }) =>
      named.filter((card) => !run.includes(card)),
    );
    for (const [card, element] of this.#cards) {
      element.classList.toggle("is-named", named.includes(card));
    }
    this.#back.hidden = board.stock === 0;
    this.#stock.replaceChildren(make("b", {}, String(board.stock)));
    this.#score.textContent = number(board.score);
    this.#left.textContent = String(cardsLeft(board));
    const rings = marks.map(({ move, label, isAdvice }) => {
      const attributes = { class: `diagram-mark${isAdvice ? " advised" : ""}`, "data-move": move };
      const ring = make("span", attributes, label ? make("b", {}, label) : "");
      return place(ring, spots.get(move) ?? STOCK);
    });
    const numbers = marks.flatMap(({ run = [] }) =>
      run.map((card, at) => {
        const badge = make("span", { class: "diagram-order" }, make("b", {}, String(at + 1)));
        return place(badge, spots.get(card) ?? WASTE);
      }),
    );
    this.#marks.replaceChildren(...rings, ...numbers);
    this.element.setAttribute("aria-label", positionText(board));
  }

  /** @param {string} card */
  #card(card) {
    let element = this.#cards.get(card);
    if (!element) {
      element = this.#felt.appendChild(cardElement(card));
      element.dataset.card = card;
      this.#cards.set(card, element);
    }
    return element;
  }
}
