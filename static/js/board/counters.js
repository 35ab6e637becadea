/** The counters among the cards: the stock, the chain's flag and the ranks not yet seen. */

/** @import { Position } from "./types.js" */
import { unseen } from "../engine/position.js";
import { cardPoints } from "../engine/rules.js";
import { rankName } from "../lib/cards.js";
import { find, findAll, setText } from "../lib/dom.js";

/** The flag rises fastest at first, and never quite reaches the top. */
const HOIST_RATE = 0.8;

/** @param {Position} position */
export function showCounters(position) {
  setText(find('[data-stat="stock"]'), position.stock);
  setText(find('[data-stat="chain"]'), position.chain);
  find(".chain-hoist").style.transform = `translateY(${HOIST_RATE ** position.chain * 100}%)`;
  setText(find(".chain-next"), `+${cardPoints(position.chain + 1)}`);

  const cells = findAll(".tracker li");
  unseen(position).forEach(([rank, count], at) => {
    const cell = cells[at];
    if (!cell || cell.dataset.count === String(count)) return;
    cell.dataset.count = String(count);
    cell.setAttribute("aria-label", `${rankName(rank)}: ${count}`);
    setText(find("b", cell), count);
  });
}
