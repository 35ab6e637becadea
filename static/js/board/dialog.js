/** The board's modal dialogs, which are in templates/board/. */

import { find, findAll, setText } from "../lib/dom.js";
import { focusCards } from "./keys.js";

/** @typedef {{title: string, message: string, yes?: string, no: string}} Question */

const INTRODUCTION_MS = 300;

/** @type {(answer: boolean) => void} */
let answerQuestion = () => {};

/**
 * @param {string} name
 * @returns {HTMLDialogElement}
 */
export function openDialog(name) {
  withdrawQuestion();
  for (const other of findAll("#main dialog")) /** @type {HTMLDialogElement} */ (other).close();
  // A dialog gives the focus back to where it was: never to a button that Space would press again.
  if (!document.activeElement?.closest(".cards, .ending")) focusCards();
  const dialog = /** @type {HTMLDialogElement} */ (find(`#${name}-dialog`));
  dialog.showModal();
  // On a short screen, showing it scrolls to the focused button, past the title.
  dialog.scrollTop = 0;
  introduce(dialog);
  return dialog;
}

/**
 * Give the dialog itself the focus for a moment, or until a key is pressed. Otherwise Orca says
 * nothing of it, having lost its place when the page behind went inert.
 * @param {HTMLDialogElement} dialog
 */
function introduce(dialog) {
  const control = /** @type {HTMLElement} */ (document.activeElement);
  const moveOn = () => document.activeElement === dialog && control.focus({ preventScroll: true });
  dialog.tabIndex = -1;
  dialog.focus({ preventScroll: true });
  // A focus on a button that Escape is about to hide can make Orca miss the focus that follows.
  dialog.onkeydown = ({ key }) => void (key === "Escape" || moveOn());
  setTimeout(moveOn, INTRODUCTION_MS);
}

/**
 * Ask a question whose safe answer has the focus. Without `yes` it only informs.
 * @param {Question} question
 * @returns {Promise<boolean>}
 */
export function confirm({ title, message, yes = "", no }) {
  const box = find("#confirm-dialog");
  setText(find("h2", box), title);
  setText(find("p", box), message);
  setText(find('[value="no"]', box), no);
  setText(find('[value="yes"]', box), yes);
  find('[value="yes"]', box).hidden = !yes;
  const dialog = openDialog("confirm");
  return new Promise((resolve) => {
    answerQuestion = resolve;
    // Submit comes at once but close a frame later, by when a quick player has made another move.
    dialog.onsubmit = (event) => {
      event.preventDefault();
      dialog.close();
      resolve(event.submitter?.getAttribute("value") === "yes");
    };
    dialog.onclose = () => dialog.open || resolve(false);
  });
}

export function withdrawQuestion() {
  /** @type {HTMLDialogElement} */ (find("#confirm-dialog")).close();
  answerQuestion(false);
}

for (const button of findAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}

// A click outside the box dismisses it, unless it is the tail of the double click that opened it.
for (const dialog of document.querySelectorAll("dialog")) {
  let isOutside = false;
  dialog.addEventListener("mousedown", ({ target, x, y, detail }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    isOutside = target === dialog && detail < 2 && (x < left || x > right || y < top || y > bottom);
  });
  dialog.addEventListener(
    "click",
    ({ target }) => isOutside && target === dialog && dialog.close(),
  );
}
