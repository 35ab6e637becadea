/** Stepping through the player's line, the coach's or the best one. */

import { act } from "../../lib/action.js";
import { find } from "../../lib/dom.js";
import { showChart, showCursor } from "./chart.js";
import { commentary } from "./commentary.js";
import { Diagram, marksFor } from "./diagram.js";

/**
 * @import { Route } from "./lines.js"
 * @import { Review, Who } from "./types.js"
 */

const LABELS = { coach: "Coach", best: "Best" };
/** @type {Record<string, number>} */
const STEPS = { first: -Infinity, back: -1, on: 1, last: Infinity };
/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/** @type {HTMLInputElement} */
const slider = find("#slider");
const practiseButton = find("#practise");

export class Replay {
  #diagram = new Diagram();
  /** @type {Who} */
  #who = "you";
  /** @type {Record<Who, number>} Each line keeps its place. */
  #places;
  #review;
  #routes;

  /**
   * @param {Review} review
   * @param {Record<Who, Route>} routes
   * @param {(moves: number) => Promise<string>} practise
   */
  constructor(review, routes, practise) {
    this.#review = review;
    this.#routes = routes;
    // The other lines open where they become news: at the first move that differs.
    this.#places = { you: 0, coach: routes.coach.shared, best: routes.best.shared };
    find("#replay-board").replaceChildren(this.#diagram.element);
    find("#lines").hidden = review.board.sealed;
    showChart(review, (moves) => this.go("you", moves));
    this.#listen();
    practiseButton.addEventListener("click", () =>
      act(practiseButton, find("#practise-status"), () => practise(this.#places.you)),
    );
  }

  /**
   * @param {Who} who
   * @param {number} moves
   */
  go(who, moves) {
    const route = this.#routes[who];
    const last = route.moves.length;
    const at = Math.max(0, Math.min(last, moves));
    this.#who = who;
    this.#places[who] = at;

    this.#diagram.show(route.boards[at], at === last ? [] : this.#marks(who, at));
    find("#commentary").replaceChildren(...commentary(this.#review, who, route, at));
    showCursor(who === "you" ? at : null);

    /** @type {HTMLInputElement} */ (find(`#lines [value="${who}"]`)).checked = true;
    slider.max = String(last);
    slider.value = String(at);
    slider.setAttribute("aria-valuetext", at === last ? "The end" : `${at + 1} of ${last}`);
    for (const [name, by] of Object.entries(STEPS)) {
      // Not `disabled`, which would drop the keyboard's focus.
      find(`[data-step="${name}"]`).setAttribute(
        "aria-disabled",
        String(at === (by < 0 ? 0 : last)),
      );
    }
    practiseButton.hidden = who !== "you" || this.#review.board.sealed;
  }

  /**
   * Bring the player here from elsewhere on the page.
   * @param {number} moves
   */
  visit(moves) {
    this.go("you", moves);
    slider.focus({ preventScroll: true });
    find("#replay").scrollIntoView();
  }

  /**
   * @param {Who} who
   * @param {number} at
   */
  #marks(who, at) {
    const own = this.#review.steps.at(at);
    if (who === "you") return marksFor(own);
    const { moves, shared } = this.#routes[who];
    const theirs = { move: moves[at], label: LABELS[who], isAdvice: true };
    return at === shared && own ? [{ move: own.move, label: "You" }, theirs] : [theirs];
  }

  /** @param {number} by */
  #step(by) {
    this.go(this.#who, this.#places[this.#who] + by);
  }

  #listen() {
    for (const [name, by] of Object.entries(STEPS)) {
      find(`[data-step="${name}"]`).addEventListener("click", () => this.#step(by));
    }
    slider.addEventListener("input", () => this.go(this.#who, slider.valueAsNumber));
    find("#lines").addEventListener("change", ({ target }) => {
      const who = /** @type {Who} */ (/** @type {HTMLInputElement} */ (target).value);
      this.go(who, this.#places[who]);
    });
    document.addEventListener("keydown", (event) => {
      const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      // The slider and the radio buttons have their own use for the arrows.
      if (isTaken || event.target instanceof HTMLInputElement || !(event.key in KEYS)) return;
      event.preventDefault();
      this.#step(KEYS[event.key]);
    });
  }
}
