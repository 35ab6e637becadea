/** The clock stands while the player has paused, a dialog covers the board or the tab is hidden. */

/** @import { Session } from "./session/session.js" */
import { find, setText } from "../lib/dom.js";
import { focusCards } from "./keys.js";

const layout = find(".layout");
const panel = find(".paused");
const button = find('[data-action="pause"]');
/** The game that the player has paused. */
let pausedGame = "";

export const isPaused = () => pausedGame !== "";

/** @param {Session} session */
const canPause = ({ board }) => board?.status === "playing" && !board.closed;

/** @param {Session} session */
export function togglePause(session) {
  const { board, mode } = session;
  pausedGame = board && canPause(session) && !isPaused() ? board.game : "";
  if (board) setText(find("p", panel), mode.pauseNote(board));
  panel.hidden = !isPaused();
  layout.classList.toggle("is-paused", isPaused());
  button.setAttribute("aria-pressed", String(isPaused()));
  if (isPaused()) find("button", panel).focus();
  else if (canPause(session)) focusCards();
  updateClock(session);
}

/** @param {Session} session */
function updateClock(session) {
  const dialog = document.querySelector("dialog[open]");
  // A dialog stops the clock too, so it blanks the cards. Settings needs them as its preview.
  layout.classList.toggle("is-covered", !!dialog && dialog.id !== "settings-dialog");
  const isVisible = !document.hidden && !isPaused() && !dialog;
  if (isVisible !== session.isVisible) session.setVisible(isVisible);
}

/** @param {Session} session */
export function watchForPauses(session) {
  const update = () => updateClock(session);
  session.isVisible = !document.hidden;
  document.addEventListener("visibilitychange", update);
  new MutationObserver(update).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && togglePause(session));
  session.listeners.add(() => {
    button.hidden = !canPause(session);
    const hasMovedOn = session.board?.game !== pausedGame || !canPause(session);
    if (isPaused() && hasMovedOn) togglePause(session);
  });
}
