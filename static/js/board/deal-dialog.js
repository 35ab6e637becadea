/** The dialog that chooses the next deal: its level and rules, or its number. */

/**
 * @import { Actions } from "./actions.js"
 * @import { Board, Level, Rules } from "./types.js"
 */
import { parseDealNumber } from "../engine/deals.js";
import { find, findAll, setText } from "../lib/dom.js";
import { RULES_NAMES } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { share } from "../lib/share.js";
import * as dealing from "./dealing.js";
import { openDialog } from "./dialog.js";
import { isDueQuestion, usualLevel } from "./newcomer.js";
import { fetchDeals } from "./session/ready-deals.js";
import { changeSettings, settings } from "./settings.js";

const form = /** @type {HTMLFormElement} */ (find("#deal-dialog form"));
const input = (/** @type {string} */ selector) =>
  /** @type {HTMLInputElement} */ (find(selector, form));
const number = input("#deal-number");

function chosen() {
  const rules = /** @type {Rules} */ (input('[name="rules"]:checked').value);
  const level = /** @type {Level | "any"} */ (input('[name="level"]:checked').value);
  return { rules, level };
}

/** @param {string} message */
function complain(message) {
  setText(find(".error", form), message);
  number.setAttribute("aria-invalid", String(message !== ""));
}

/** @param {Actions} actions */
export async function openDealDialog(actions) {
  if (await dealing.leavesForOrdinary(actions)) return;
  const { session } = actions;
  const isAsking = isDueQuestion();
  // Asked once: whoever closes the dialog stays on Easy.
  if (isAsking) changeSettings({ level: "easy" });
  find(".level-question", form).hidden = !isAsking;
  form.reset();
  input(`[value="${settings.rules}"]`).checked = true;
  input(`[value="${usualLevel() ?? "any"}"]`).checked = true;
  showCurrentDeal(session.board);

  const describe = () => {
    const { rules, level } = chosen();
    const isNumbered = number.value.trim() !== "";
    complain("");
    input(".levels").disabled = isNumbered;
    for (const note of findAll("[data-note]", form)) {
      note.hidden = ![rules, isNumbered ? "numbered" : level].includes(note.dataset.note ?? "");
    }
    // One deal, so that it is here by the time the button is pressed.
    if (level !== "any" && !isNumbered) fetchDeals(actions.link.socket, rules, level, 1);
  };
  describe();
  form.oninput = describe;
  const { stamp } = session;
  setText(find(".at-stake", form), dealing.stakeText(actions));
  const dialog = openDialog("deal");

  form.onsubmit = async (event) => {
    event.preventDefault();
    const deal = parseDealNumber(number.value);
    if (number.value.trim() && !deal) return rejectNumber();
    const { rules, level } = chosen();
    const isNewLevel = !deal && level !== (usualLevel() ?? "any");
    changeSettings(isNewLevel ? { rules, level } : { rules });
    dialog.close();
    // The warning in the dialog was about the game as it stood then.
    const ask = () =>
      dealing.agreesToLeave(actions, gettext("Deal a new game?"), gettext("New deal"));
    if (session.stamp !== stamp && !(await ask())) return;
    if (deal) dealing.deal(actions, rules, deal);
    else dealing.dealLevel(actions, rules, usualLevel());
  };
}

function rejectNumber() {
  complain(
    /^\W*ms\W*\d/i.test(number.value)
      ? gettext("Of PySolFC’s “ms” deals, only ms1 to ms31999 can be played here.")
      : gettext(
          "A deal number is a whole number from 1, of up to 20 digits, such as 906 or 189,016,095.",
        ),
  );
  number.focus();
}

/** @param {Board | null} board */
function showCurrentDeal(board) {
  const outcome = find("#deal-dialog .shared");
  outcome.replaceChildren();
  find(".this-deal").hidden = !board;
  if (!board) return;
  const link = /** @type {HTMLAnchorElement} */ (find(".this-deal a"));
  const names = { rules: RULES_NAMES[board.rules], deal: String(board.deal) };
  link.href = `/deal/${board.deal}/?rules=${board.rules}`;
  setText(link, gettext("{rules} deal {deal}", names));
  const text = gettext("Golf Solitaire, {rules} deal {deal}", names);
  find(".this-deal button").onclick = () => share(text, link.href, outcome);
}
