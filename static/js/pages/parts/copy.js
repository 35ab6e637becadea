/** Copying text that is on the page. */

import { gettext } from "../../lib/i18n.js";

/**
 * @param {HTMLElement} source A field or a piece of text. With no clipboard, it is selected.
 * @returns {Promise<string>} what to tell the player
 */
export async function copyFrom(source) {
  const isField = source instanceof HTMLInputElement;
  try {
    await navigator.clipboard.writeText(isField ? source.value : source.textContent);
    return gettext("Copied.");
  } catch {
    if (isField) source.select();
    else getSelection()?.selectAllChildren(source);
    return gettext("It is selected, ready for you to copy.");
  }
}
