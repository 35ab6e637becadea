/** Starting another game: the deal screen, the N key and links to numbered deals. */

import { find, setText } from "../lib/dom.js";
import { RULES_NAMES } from "../lib/format.js";
/**
 * @import { Actions } from "./actions.js"
 * @import { Board, Command, Rules } from "./types.js"
 */
import { share } from "../lib/share.js";
import { confirm, openDialog } from "./dialog.js";
import { changeSettings, settings } from "./settings.js";

const AT_STAKE = "Your game is not won yet. Leaving it for a new deal ends your win streak.";

const LEAVING = {
  daily: "This daily is saved. You can come back to it from the Daily page.",
  hole: "This hole is saved. You can come back to it from the round’s scorecard.",
  practice: "This practice copy counts for nothing, so nothing is lost.",
};

/**
 * @param {Actions} actions
 * @param {boolean} showsOptions
 */
export async function askForDeal(actions, showsOptions) {
  const { board } = actions.session;
  if (!board) return;
  if (board.kind !== "ordinary") {
    // The ordinary game may be in progress too, so go and look at it before replacing it.
    const message = LEAVING[board.kind];
    const question = {
      title: "Leave for a new deal?",
      message,
      yes: "Choose a deal",
      no: "Stay here",
    };
    if (await confirm(question)) location.assign("/#new");
  } else if (showsOptions) openDealScreen(actions, board);
  else if (!board.at_stake || (await agreesToLeave("Deal a new game?", "New deal"))) {
    actions.submit(usualDeal());
  }
}

/** @type {(title: string, yes: string) => Promise<boolean>} */
export const agreesToLeave = (title, yes) =>
  confirm({ title, message: AT_STAKE, yes, no: "Keep playing" });

/** @returns {Command} */
const usualDeal = () => ({ type: "new", rules: settings.rules, winnable: settings.winnableOnly });

/**
 * A deal number as people paste it, or null if it is not one. It is too big for a Number.
 * @param {string} text
 */
function dealNumber(text) {
  const digits = text
    .normalize("NFKC")
    .replace(/[\s,#]/g, "")
    .replace(/^0+/, "");
  return /^\d{1,20}$/.test(digits) ? digits : null;
}

/** @type {(actions: Actions, board: Board) => void} */
function openDealScreen(actions, board) {
  const form = /** @type {HTMLFormElement} */ (find("#deal-dialog form"));
  const input = (/** @type {string} */ selector) =>
    /** @type {HTMLInputElement} */ (find(selector, form));
  const [number, winnable] = [input("#deal-number"), input('[name="winnable"]')];
  /** @param {string} message */
  const complain = (message) => {
    setText(find(".error", form), message);
    number.setAttribute("aria-invalid", String(message !== ""));
  };

  form.reset();
  complain("");
  input(`[value="${settings.rules}"]`).checked = true;
  winnable.checked = settings.winnableOnly;
  winnable.disabled = false;
  setText(find(".at-stake", form), board.at_stake ? AT_STAKE : "");
  showCurrentDeal(board);
  const dialog = openDialog("deal");

  number.oninput = () => {
    complain("");
    winnable.disabled = number.value.trim() !== "";
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const deal = dealNumber(number.value);
    if (number.value.trim() && !deal) {
      complain("A deal number is a whole number from 1, of up to 20 digits.");
      number.focus();
      return;
    }
    const rules = /** @type {Rules} */ (input('[name="rules"]:checked').value);
    changeSettings({ rules, winnableOnly: winnable.checked });
    dialog.close();
    actions.submit(deal ? { type: "new", rules, deal } : usualDeal());
  };
}

/** @param {Board} board */
function showCurrentDeal({ deal, rules }) {
  const link = /** @type {HTMLAnchorElement} */ (find(".this-deal a"));
  link.href = `/deal/${deal}/?rules=${rules}`;
  setText(link, `${RULES_NAMES[rules]} deal ${deal}`);
  const outcome = find("#deal-dialog .shared");
  outcome.replaceChildren();
  find(".this-deal button").onclick = () =>
    share(`Golf Solitaire, ${link.text}`, link.href, outcome);
}
