/** Everything on the table but the cards: what game this is, its counters and the controls. */

/**
 * @import { Actions } from "./actions.js"
 * @import { Stopwatch } from "./session/stopwatch.js"
 * @import { Board } from "./types.js"
 */
import { REDO, RESTART, UNDO } from "../engine/position.js";
import { find, make, setChildren, setText } from "../lib/dom.js";
import { duration, LEVEL_NAMES } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";

const root = find(".table");
const stat = (/** @type {string} */ name) => find(`[data-stat="${name}"]`);
const action = (/** @type {string} */ name) => find(`[data-action="${name}"]`);
let tickTimer = 0;

/** @type {(actions: Actions, board: Board) => void} */
export function showScores(actions, board) {
  const { session, start } = actions;
  const { mode } = session;
  root.dataset.status = session.isConfirmed ? board.status : "playing";
  root.dataset.kind = board.kind;
  setText(stat("score"), board.score);
  setText(stat("moves"), board.moves);
  // Style sheets hide scores in calm mode, so that the setting needs no repaint.
  const [title, ...facts] = mode.heading(board, { ...actions.context, isCalm: false });
  setText(find(".game-title"), title);
  const items = facts.filter(Boolean).map((fact) => make("span", {}, fact));
  if (mode.isDealtHere && !start.beat) {
    items.push(make("span", {}, levelButton(board, !!session.entry?.shuffled)));
  }
  // Unseen, as each is an inline block, but it keeps the words apart for a screen reader.
  for (const item of items.slice(1)) item.prepend(" ");
  setChildren(find(".game-facts"), items);

  // Not `disabled`, which would drop the focus and could not say why.
  for (const [name, step] of Object.entries({ undo: UNDO, redo: REDO, restart: RESTART })) {
    const isRefused = !!session.refusal(step) && !(step === UNDO && actions.restartedFrom);
    action(name).setAttribute("aria-disabled", String(isRefused));
  }
  find('[data-do="winnable"]').hidden = board.status === "won";
  action("hint").setAttribute("aria-disabled", String(!!mode.hintRefusal(board)));
}

/** @type {(board: Board, isShuffled: boolean) => HTMLElement} */
function levelButton(board, isShuffled) {
  const level = board.level || isShuffled ? LEVEL_NAMES[board.level ?? "any"] : gettext("No level");
  const attributes = {
    class: "level",
    type: "button",
    "data-do": "new",
    "aria-haspopup": "dialog",
    "aria-label": gettext("{level}: change the level", { level }),
  };
  return make("button", attributes, level);
}

/** @param {Stopwatch} clock It is shown again at each of its seconds, while it runs. */
export function showClock(clock) {
  const { ms, isRunning } = clock;
  setText(stat("time"), duration(ms));
  clearTimeout(tickTimer);
  if (isRunning) tickTimer = window.setTimeout(() => showClock(clock), 1000 - (ms % 1000));
}
