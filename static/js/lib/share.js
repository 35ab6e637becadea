/** Sharing by the best means the browser has: the share sheet, the clipboard or text to select. */

import { make } from "./dom.js";
import { gettext } from "./i18n.js";
import { loopbackNotice } from "./loopback.js";

/**
 * Call this inside the tap, before any `await`: Safari allows the share sheet and the clipboard
 * only there. If the link has to be asked for, pass its promise, whose rejection is passed on.
 *
 * @param {string} text
 * @param {string | Promise<string>} url absolute, or a path on this site
 * @param {HTMLElement} container an empty element near the button, which gets the outcome
 */
export async function share(text, url, container) {
  // The link goes inside the text: some apps keep only one of the two when given both.
  const withLink = (/** @type {string} */ link) => {
    const address = new URL(link, location.href);
    const warning = loopbackNotice(address);
    if (warning) container.append(make("p", { class: "muted", role: "alert" }, warning));
    return `${text}\n${address}`.trim();
  };
  // A screen reader notices a change only in a live region that was there beforehand.
  const note = make("p", { "aria-live": "polite" });
  container.replaceChildren(note);
  const message = typeof url === "string" ? withLink(url) : url.then(withLink);

  if (navigator.share) {
    const data = { text: typeof message === "string" ? message : await message };
    const refusal = await navigator.share(data).catch((error) => error.name);
    if (!refusal || refusal === "AbortError") return note.remove();
    if (refusal === "NotAllowedError" && typeof url !== "string") {
      return askForAnotherTap(text, await url, container);
    }
  }
  if (await copy(message)) {
    note.textContent = gettext("Copied. Paste it wherever you like.");
  } else {
    showSelected(await message, container);
    note.textContent = gettext("Copy this text to share it.");
  }
}

/**
 * The share sheet takes no promise, and the first tap's permission ran out while the link was made.
 * @param {string} text
 * @param {string} url
 * @param {HTMLElement} container
 */
function askForAnotherTap(text, url, container) {
  const label = gettext("Your link is ready: share it");
  const button = make("button", { class: "button primary", type: "button" }, label);
  const opener = document.activeElement;
  button.addEventListener("click", () => {
    if (opener instanceof HTMLElement) opener.focus();
    share(text, url, container);
  });
  container.replaceChildren(button);
  button.focus();
}

/**
 * @param {string | Promise<string>} message
 * @returns {Promise<boolean>} false where the browser refuses, or has no clipboard (plain HTTP)
 */
async function copy(message) {
  try {
    // A ClipboardItem claims the clipboard inside the tap and is filled later. Firefox before 127
    // has none, and allows writing for some seconds after the tap.
    if (typeof message === "string") await navigator.clipboard.writeText(message);
    else if (!globalThis.ClipboardItem) await navigator.clipboard.writeText(await message);
    else {
      const blob = message.then((text) => new Blob([text], { type: "text/plain" }));
      // The caller reports a link that could not be made.
      blob.catch(() => {});
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} message
 * @param {HTMLElement} container
 */
function showSelected(message, container) {
  const box = make("textarea", { class: "field", "aria-label": gettext("Text to share") });
  box.readOnly = true;
  box.rows = message.split("\n").length + 1;
  box.value = message;
  container.append(box);
  box.focus();
  box.select();
}
