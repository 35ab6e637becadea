/** Everything on the table but the cards: counters, the chain's flag, the tracker, the controls. */

/** @import { Board } from "./types.js" */
import { find, make, setText } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { refusal } from "./rules.js";
import { heading } from "./words.js";

const root = find(".table");
const stat = (/** @type {string} */ name) => find(`[data-stat="${name}"]`);
const action = (/** @type {string} */ name) => find(`[data-action="${name}"]`);

/** @param {Board} board */
export function showScores(board) {
  root.dataset.status = board.status;
  root.dataset.kind = board.kind;
  for (const name of /** @type {const} */ (["score", "moves"])) {
    setText(stat(name), board[name]);
  }
  const [title, ...facts] = heading(board);
  setText(find(".game-title"), title);
  const list = find(".game-facts");
  if (list.textContent.trim() !== facts.join(" ")) {
    list.replaceChildren(...facts.flatMap((fact) => [make("span", {}, fact), " "]));
  }

  // Not `disabled`, which would drop the focus and could not say why.
  for (const type of /** @type {const} */ (["undo", "redo", "restart"])) {
    action(type).setAttribute("aria-disabled", String(refusal(board, { type }) !== null));
  }
  action("hint").setAttribute("aria-disabled", String(board.hole?.handed_in === false));
}

/** @param {number} elapsedMs */
export function showClock(elapsedMs) {
  setText(stat("time"), duration(elapsedMs));
}
