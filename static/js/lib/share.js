import { gettext } from "./i18n.js";

/**
 * Share a result by the best means the browser has: the share sheet, the clipboard or, where plain
 * HTTP allows neither, text to select.
 *
 * @param {string} text
 * @param {string} url absolute, or a path on this site
 * @param {HTMLElement} fallbackContainer an empty element near the button, which gets the outcome
 * @returns {Promise<"shared" | "cancelled" | "copied" | "shown">}
 */
export async function share(text, url, fallbackContainer) {
  // The link goes inside the text: some apps keep only one of the two when given both.
  const message = `${text}\n${new URL(url, location.href)}`.trim();
  // A screen reader notices a change only in a live region that was there beforehand.
  const note = document.createElement("p");
  note.setAttribute("role", "status");
  fallbackContainer.replaceChildren(note);

  try {
    await navigator.share({ text: message });
    note.remove();
    return "shared";
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") {
      note.remove();
      return "cancelled";
    }
  }
  try {
    await navigator.clipboard.writeText(message);
    note.textContent = gettext("Copied. Paste it wherever you like.");
    return "copied";
  } catch {
    note.textContent = gettext("Copy this text to share it.");
    showSelected(message, fallbackContainer);
    return "shown";
  }
}

/**
 * @param {string} message
 * @param {HTMLElement} container
 */
function showSelected(message, container) {
  const box = document.createElement("textarea");
  box.className = "field";
  box.readOnly = true;
  box.rows = message.split("\n").length + 1;
  box.value = message;
  box.setAttribute("aria-label", gettext("Text to share"));
  container.append(box);
  box.focus();
  box.select();
}
