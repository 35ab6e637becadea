/** Everything on the table but the cards: what game this is, its counters and the controls. */

/** @import { Board } from "./types.js" */
import { cardsLeft, faultOf, REDO, RESTART, takesBackDraw, UNDO } from "../engine/position.js";
import { find, make, setChildren, setText } from "../lib/dom.js";
import { dayName, duration, LEVEL_NAMES, RULES_NAMES } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";

const root = find(".table");
const stat = (/** @type {string} */ name) => find(`[data-stat="${name}"]`);
const action = (/** @type {string} */ name) => find(`[data-action="${name}"]`);

/**
 * What game this is: a title and the facts under it.
 * @type {(board: Board, beat?: number) => [string, ...string[]]}
 */
export function heading(board, beat) {
  const { daily, hole, deal } = board;
  const rules = RULES_NAMES[board.rules];
  if (hole) {
    const title = gettext("Hole {number} of {holes}", { number: hole.number, holes: hole.holes });
    return [title, rules, ngettext("{count} left", "{count} left", cardsLeft(board))];
  }
  const target = beat ? [gettext("Beat {score}", { score: beat })] : [];
  if (daily) {
    const day = dayName(daily.date, { day: "numeric", month: "short" });
    const standing = daily.clean ? gettext("Clean") : gettext("Not clean");
    const coach = gettext("Coach’s score {score}", { score: daily.par });
    return [
      gettext("Daily, {day}", { day }),
      rules,
      target[0] ?? coach,
      daily.ranked ? standing : gettext("Unranked"),
    ];
  }
  if (board.kind !== "ordinary") return [gettext("Practice"), rules, gettext("Counts for nothing")];
  return [rules, gettext("Deal {deal}", { deal: String(deal) }), ...target];
}

/**
 * @param {Board} board
 * @param {{isConfirmed: boolean, canUndoRestart: boolean, beat?: number}} state
 */
export function showScores(board, { isConfirmed, canUndoRestart, beat }) {
  root.dataset.status = isConfirmed ? board.status : "playing";
  root.dataset.kind = board.kind;
  setText(stat("score"), board.score);
  setText(stat("moves"), board.moves);
  const [title, ...facts] = heading(board, beat);
  setText(find(".game-title"), title);
  const items = facts.map((fact) => make("span", {}, fact));
  if (board.kind === "ordinary" && !beat) items.push(make("span", {}, levelButton(board)));
  // Unseen, as each is an inline block, but it keeps the words apart for a screen reader.
  for (const item of items.slice(1)) item.prepend(" ");
  setChildren(find(".game-facts"), items);

  // Not `disabled`, which would drop the focus and could not say why.
  for (const [name, step] of Object.entries({ undo: UNDO, redo: REDO, restart: RESTART })) {
    const isFinal = !!board.hole && (board.hole.handed_in || takesBackDraw(board, step));
    const isLegal = !faultOf(board, step) || (step === UNDO && canUndoRestart);
    action(name).setAttribute("aria-disabled", String(isFinal || !isLegal));
  }
  find('[data-do="winnable"]').hidden = board.status === "won";
  action("hint").setAttribute("aria-disabled", String(board.hole?.handed_in === false));
}

/** @param {Board} board */
function levelButton(board) {
  const level = LEVEL_NAMES[board.level ?? "any"];
  const attributes = {
    class: "level",
    type: "button",
    "data-do": "new",
    "aria-haspopup": "dialog",
    "aria-label": gettext("{level}: change the level", { level }),
  };
  return make("button", attributes, level);
}

/** @param {number} elapsedMs */
export function showClock(elapsedMs) {
  setText(stat("time"), duration(elapsedMs));
}
