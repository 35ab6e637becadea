/** The two closing panels: the player against the coach, and what only hindsight knows. */

import { cardsLeft } from "../../engine/position.js";
import { find, make, setText, tableRow } from "../../lib/dom.js";
import { number, outcome } from "../../lib/format.js";
import { gettext, LANGUAGE } from "../../lib/i18n.js";
import { cardsAccount } from "./chances.js";
import { hindsight } from "./verdict.js";

/** @import { Review } from "./types.js" */

/** @type {(review: Review, visit: (at: number) => void) => void} */
export function showSummary(review, visit) {
  showComparison(review);
  const { board, best, last_winnable: last } = review;
  find("#sealed").hidden = !board.sealed;
  find("#hindsight-text").replaceChildren(...hindsight(review).map((text) => make("p", {}, text)));
  const button = find("#last-winnable");
  button.hidden = !best || last === null || last >= board.moves;
  button.onclick = () => visit(last ?? 0);
  find("#summary").hidden = false;
}

/** @param {Review} review */
function showComparison(review) {
  const { board, coach } = review;
  /** @type {(cards_left: number, score: number) => string} */
  const result = (cards_left, score) => outcome({ cards_left, score, time_ms: 0 });
  setText(find("#your-result"), result(cardsLeft(board), board.score));
  // A daily's par is public even while the coach's line is not, and it always clears the deal.
  const par = coach?.score ?? board.daily?.par;
  setText(find("#coach-result"), par === undefined ? "–" : result(coach?.cards_left ?? 0, par));

  const account = cardsAccount(review);
  find("#account").hidden = !account;
  if (!account) return;
  const signed = new Intl.NumberFormat(LANGUAGE, { signDisplay: "exceptZero" });
  find("#account tbody").replaceChildren(
    tableRow(gettext("The coach left"), [number(account.coach)]),
    tableRow(gettext("Your decisions, on average"), [signed.format(account.decisions)]),
    tableRow(gettext("How the draws suited your line"), [signed.format(account.luck)]),
    tableRow(gettext("You left"), [number(account.you)]),
  );
}
