/** Buttons that ask the server to do something. */

import { find } from "./dom.js";
import { Refusal } from "./refusal.js";

/**
 * Run `work` once at a time, and show the text it returns, or the server's refusal, in `status`.
 * @param {HTMLElement} button
 * @param {HTMLElement} status a live region
 * @param {() => Promise<string>} work
 */
export async function act(button, status, work) {
  // Not `disabled`, which would drop the keyboard's focus.
  if (button.hasAttribute("aria-disabled")) return;
  button.setAttribute("aria-disabled", "true");
  status.textContent = "";
  status.classList.remove("error");
  try {
    status.textContent = await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    status.classList.add("error");
    status.textContent = error.message;
  } finally {
    button.removeAttribute("aria-disabled");
  }
}

/**
 * Show one of the page's dialogs, and tell whether the player agreed.
 * @param {string} selector
 * @returns {Promise<boolean>}
 */
export function agreed(selector) {
  /** @type {HTMLDialogElement} */
  const dialog = find(selector);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
