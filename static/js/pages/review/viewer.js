/** Stepping through the player's line at once, and the other two when the review has come. */

import { find } from "../../lib/dom.js";
import { keepInAddress, placeInAddress, questionAddress } from "./address.js";
import { showChart, showCursor } from "./chart.js";
import { commentary } from "./commentary.js";
import { lineOf } from "./lines.js";
import { Stepper } from "./stepper.js";

/**
 * @import { BoardView } from "../../net/protocol.js"
 * @import { Line } from "./lines.js"
 * @import { Review, Who } from "./types.js"
 */

export class Viewer {
  #stepper = new Stepper((at) => this.#describe(at));
  #asked = placeInAddress();
  /** @type {Review | null} */
  #review = null;
  /** @type {Who} */
  #who = "you";
  /** @type {Partial<Record<Who, Line>>} */
  #lines = {};
  /** @type {Partial<Record<Who, number>>} Each line keeps its place. */
  #places = {};
  #hasMoved = false;

  constructor() {
    find("#lines").addEventListener("change", ({ target }) => {
      this.#go(/** @type {Who} */ (/** @type {HTMLInputElement} */ (target).value));
    });
  }

  /** @param {BoardView} board */
  showGame(board) {
    this.#lines = { you: lineOf(board) };
    this.#go("you", this.#places.you ?? (this.#asked.who === "you" ? this.#asked.at : 0) ?? 0);
  }

  /** @param {Review} review */
  showReview(review) {
    const { board, coach, best } = review;
    const { who, at } = this.#asked;
    const isUntouched = !this.#hasMoved;
    this.#review = review;
    this.#lines = { you: lineOf(board) };
    if (coach && best) {
      this.#lines = { ...this.#lines, coach: lineOf(board, coach), best: lineOf(board, best) };
    }
    find("#lines").hidden = !coach;
    find("#chart-part").hidden = false;
    showChart(review, (moves) => this.#go("you", moves));
    if (isUntouched && who !== "you" && coach) this.#go(who, at ?? undefined);
    else this.#go("you");
    if (isUntouched && at !== null) find("#replay").scrollIntoView();
  }

  /**
   * Bring the player to one of their moves from elsewhere on the page.
   * @param {number} at
   */
  visit(at) {
    this.#go("you", at);
    find('[data-step="on"]').focus({ preventScroll: true });
    find("#replay").scrollIntoView();
  }

  /**
   * Another line opens at the first move that differs from the player's.
   * @type {(who: Who, at?: number) => void}
   */
  #go(who, at) {
    const line = /** @type {Line} */ (this.#lines[who]);
    this.#hasMoved ||= who !== this.#who;
    this.#who = who;
    /** @type {HTMLInputElement} */ (find(`#lines [value="${who}"]`)).checked = true;
    this.#stepper.show(line, at ?? this.#places[who] ?? line.shared);
  }

  /** @param {number} at */
  #describe(at) {
    const [who, review] = [this.#who, this.#review];
    this.#hasMoved ||= at !== (this.#places[who] ?? at);
    this.#places[who] = at;
    if (this.#hasMoved) keepInAddress(who, at);
    showCursor(who === "you" ? at : null);
    const question = find("#question");
    question.hidden = who !== "you" || !review?.steps[at]?.mistake;
    if (review) question.setAttribute("href", questionAddress(review.board.game, at));
    return commentary(review, who, /** @type {Line} */ (this.#lines[who]), at);
  }
}
