/**
 * Any position on the real table, with no server: for lessons and puzzles. The page needs
 * templates/board/cards.html, a `.notice-line` and an `#announcer`.
 */

/** @import { Position, Shown, Step } from "./types.js" */
import { after, DRAW, REDO, RESTART, UNDO } from "../engine/position.js";
import { listenToKeys } from "./keys.js";
import { elementOf } from "./layout.js";
import { sendHome } from "./motion.js";
import { announce, refuse } from "./notice.js";
import { listenToPointers } from "./pointer.js";
import { settings } from "./settings.js";
import { catchUp, render } from "./view.js";
import { coveredText, faultText, positionText } from "./words.js";

/**
 * @typedef {object} Hooks
 * @property {(position: Position, step: Step) => string | null} [objection] Refuses a legal step.
 * @property {(position: Position, step: Step) => void} [onStep] Runs once the step is painted.
 * @property {(name: string) => void} [onKey] A shortcut that is not a step, such as "hint".
 */

/** @type {Record<string, Step>} */
const STEPS = { draw: DRAW, undo: UNDO, redo: REDO, restart: RESTART };

/** It listens to the whole page, so make only one. */
export class LocalTable {
  /** @type {Shown | null} */
  position = null;
  #hooks;
  #deals = 0;

  /** @param {Hooks} hooks */
  constructor(hooks) {
    this.#hooks = hooks;
    const playColumn = (/** @type {number} */ column) => this.step(String(column));
    listenToPointers({
      playColumn,
      playCovered: (card) => this.position && this.#refuse(coveredText(this.position, card), card),
      draw: () => this.step(DRAW),
    });
    listenToKeys((name) => this.perform(name), playColumn);
  }

  /** @param {Position} position It has seven columns, of which any may be empty. */
  deal(position) {
    this.position = { ...position, game: String(++this.#deals) };
    render(this.position);
  }

  /** @param {string} name As in the shortcuts: "draw", "undo", "redo", "restart", "position". */
  perform(name) {
    if (name in STEPS) this.step(STEPS[name]);
    else if (name === "position" && this.position)
      announce(positionText(this.position, !settings.calm));
    else this.#hooks.onKey?.(name);
  }

  /**
   * @param {Step} step
   * @returns {boolean} whether it was made
   */
  step(step) {
    catchUp();
    const before = this.position;
    if (!before) return false;
    const reason = faultText(before, step) ?? this.#hooks.objection?.(before, step);
    if (reason) this.#refuse(reason, before.columns[Number(step)]?.at(-1));
    else {
      const position = after(before, step);
      this.position = position;
      render(position, () => this.#hooks.onStep?.(position, step));
    }
    return !reason;
  }

  /** @type {(reason: string, card?: string) => void} */
  #refuse(reason, card) {
    refuse(reason);
    if (card) sendHome(elementOf(card), true);
  }
}
