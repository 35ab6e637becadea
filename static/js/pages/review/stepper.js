/** A board with buttons, a slider and arrow keys to step through a game: review/stepper.html. */

import { after, cardsLeft, DRAW } from "../../engine/position.js";
import { cardName } from "../../lib/cards.js";
import { find, make } from "../../lib/dom.js";
import { outcome } from "../../lib/format.js";
import { gettext } from "../../lib/i18n.js";
import { Diagram } from "./diagram.js";

/**
 * @import { Position } from "../../engine/position.js"
 * @import { Mark } from "./diagram.js"
 *
 * @typedef {object} Route
 * @property {Position[]} boards From the deal to the end: one more than there are moves.
 * @property {string[]} moves Each a card, or "draw".
 *
 * @typedef {(at: number) => {marks: Mark[], words: (Node | string)[]}} Describe
 */

/** @type {Record<string, number>} */
const BUTTONS = { first: -Infinity, back: -1, on: 1, last: Infinity };
/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/** @type {(start: Position, line: string) => Route} */
export function routeOf(start, line) {
  const boards = [start];
  for (const source of line) boards.push(after(boards[boards.length - 1], source));
  const moves = [...line].map((source, at) =>
    source === DRAW ? "draw" : String(boards[at + 1].pile.at(-1)),
  );
  return { boards, moves };
}

/**
 * The heading of a comment: which move is next and what it is, or how the game ended.
 * @type {(route: Route, at: number) => HTMLElement[]}
 */
export function plainComment({ boards, moves }, at) {
  /** @type {(place: string, text: string) => HTMLElement[]} */
  const heading = (place, text) => [
    make("p", { class: "headline" }, make("small", {}, place), " ", text),
  ];
  if (at === moves.length) {
    const { score } = boards[at];
    const result = { cards_left: cardsLeft(boards[at]), score, time_ms: 0 };
    return heading(gettext("The end"), outcome(result));
  }
  const card = cardName(String(boards[at + 1].pile.at(-1)));
  return heading(
    gettext("Move {number} of {total}", { number: at + 1, total: moves.length }),
    moves[at] === "draw" ? gettext("Draw: {card}", { card }) : gettext("Play: {card}", { card }),
  );
}

/** It listens to the whole page, so make only one. */
export class Stepper {
  /** How many moves have been made. */
  at = 0;
  #diagram = new Diagram();
  /** @type {HTMLInputElement} */
  #slider = find("#slider");
  /** @type {Route | null} */
  #route = null;
  #describe;

  /** @param {Describe} describe Called at each step. */
  constructor(describe) {
    this.#describe = describe;
    find("#replay-board").replaceChildren(this.#diagram.element);
    for (const [name, by] of Object.entries(BUTTONS)) {
      find(`[data-step="${name}"]`).addEventListener("click", () => this.go(this.at + by));
    }
    this.#slider.addEventListener("input", () => this.go(this.#slider.valueAsNumber));
    document.addEventListener("keydown", (event) => {
      const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      // Radio buttons keep the up and down arrows. Other fields need left and right too.
      const isField = /** @type {Element} */ (event.target).matches?.(
        'input:not([type="radio"]), select, textarea',
      );
      if (isTaken || isField || !(event.key in KEYS) || !this.#slider.offsetParent) return;
      event.preventDefault();
      this.go(this.at + KEYS[event.key]);
    });
  }

  /** @type {(route: Route, at: number) => void} */
  show(route, at) {
    this.#route = route;
    this.go(at);
  }

  /** @param {number} moves Any number: it is kept within the game. */
  go(moves) {
    if (!this.#route) return;
    const total = this.#route.moves.length;
    const at = Math.max(0, Math.min(total, moves));
    this.at = at;
    const { marks, words } = this.#describe(at);
    this.#diagram.show(this.#route.boards[at], marks);
    find("#commentary").replaceChildren(...words);
    this.#slider.max = String(total);
    this.#slider.value = String(at);
    const place = gettext("Move {number} of {total}", { number: at + 1, total });
    this.#slider.setAttribute("aria-valuetext", at === total ? gettext("The end") : place);
    for (const [name, by] of Object.entries(BUTTONS)) {
      // Not `disabled`, which would drop the keyboard's focus.
      const isAtLimit = at === (by < 0 ? 0 : total);
      find(`[data-step="${name}"]`).setAttribute("aria-disabled", String(isAtLimit));
    }
  }
}
