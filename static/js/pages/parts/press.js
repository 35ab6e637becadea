/** Buttons that do one piece of work and report on it. */

import { act } from "../../lib/action.js";

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} status a live region
 * @param {() => Promise<string>} work
 */
export function onPress(button, status, work) {
  button.addEventListener("click", () => act(button, status, work));
}
