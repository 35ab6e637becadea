/** The language switch. Without this script its form still works, but only with a connection. */

import { find } from "./dom.js";
import { gettext } from "./i18n.js";
import { askWorker, chosenLanguage, LANGUAGE_COOKIE } from "./service-worker.js";

const COOKIE_SECONDS = 400 * 24 * 60 * 60;
const PATIENCE_MS = 5000;

export function listenToLanguageSwitch() {
  addEventListener("submit", (event) => {
    const button = event.submitter;
    if (!(button instanceof HTMLButtonElement) || !button.closest(".languages")) return;
    event.preventDefault();
    choose(button);
  });
}

/** @param {HTMLButtonElement} button */
async function choose(button) {
  const language = button.value;
  const status = find("[aria-live]", button.form ?? document);
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS and Safari 18
  document.cookie = `${LANGUAGE_COOKIE}=${language}; Max-Age=${COOKIE_SECONDS}; Path=/; SameSite=Lax`;
  const next = new URL(button.formAction).searchParams.get("next");
  const [isOnline, isStored] = await Promise.all([tellServer(language), askWorker()]);
  if (!next && chosenLanguage() !== language) {
    status.textContent = gettext("Allow cookies for this site to change the language.");
  } else if (!isOnline && !isStored) {
    status.textContent = gettext("The language will change on your next visit with a connection.");
  } else if (next && next !== location.pathname) {
    location.assign(next + location.hash);
  } else {
    location.reload();
  }
}

/**
 * Safari keeps a script's cookie for only a week, so the server sets it again.
 * @param {string} language
 */
async function tellServer(language) {
  const response = await fetch("/language/", {
    method: "POST",
    headers: { Accept: "application/json" },
    body: new URLSearchParams({ language }),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  return response?.ok === true;
}
