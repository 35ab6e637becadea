/** Everything on the table but the cards: counters, the chain's flag, the tracker, the controls. */

/** @import { Board } from "./types.js" */
import { rankName } from "../lib/cards.js";
import { find, findAll, make, setText } from "./dom.js";
import { cardPoints, refusal, unseen } from "./rules.js";
import { clockText, heading } from "./words.js";

/** The flag rises fastest at first, and never quite reaches the top. */
const HOIST_RATE = 0.8;

const root = find(".table");
const stat = (/** @type {string} */ name) => find(`[data-stat="${name}"]`);
const action = (/** @type {string} */ name) => find(`[data-action="${name}"]`);

/** @param {Board} board */
export function showScores(board) {
  root.dataset.status = board.status;
  root.dataset.kind = board.kind;
  for (const name of /** @type {const} */ (["score", "moves", "stock", "chain"])) {
    setText(stat(name), board[name]);
  }
  const [title, ...facts] = heading(board);
  setText(find(".game-title"), title);
  const list = find(".game-facts");
  if (list.textContent.trim() !== facts.join(" ")) {
    list.replaceChildren(...facts.flatMap((fact) => [make("span", "", fact), " "]));
  }

  find(".chain-hoist").style.transform = `translateY(${HOIST_RATE ** board.chain * 100}%)`;
  setText(find(".chain-next"), `+${cardPoints(board.chain + 1)}`);

  const cells = findAll(".tracker li");
  unseen(board).forEach(([rank, count], at) => {
    const cell = cells[at];
    if (!cell || cell.dataset.count === String(count)) return;
    cell.dataset.count = String(count);
    cell.setAttribute("aria-label", `${rankName(rank)}: ${count}`);
    setText(find("b", cell), count);
  });

  // Not `disabled`, which would drop the focus and could not say why.
  for (const type of /** @type {const} */ (["undo", "redo", "restart"])) {
    action(type).setAttribute("aria-disabled", String(refusal(board, { type }) !== null));
  }
  action("hint").setAttribute("aria-disabled", String(board.hole?.handed_in === false));
}

/** @param {number} elapsedMs */
export function showClock(elapsedMs) {
  setText(stat("time"), clockText(elapsedMs));
}
