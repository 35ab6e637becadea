/** The one offer to install the site as an app. */

import { make } from "./dom.js";
import { gettext } from "./i18n.js";
import { load, save } from "./storage.js";

const KEY = "golf.install";
const FORMAT = 1;
const GAMES_BEFORE_OFFER = 3;

/** @type {Event & {prompt: () => Promise<unknown>} | undefined} */
let installPrompt;

addEventListener("beforeinstallprompt", (event) => {
  // Otherwise Chrome on Android puts its own banner over the cards.
  event.preventDefault();
  installPrompt = /** @type {typeof installPrompt} */ (event);
});

/**
 * Fills `container` at most once on a device, and only when the site can be installed and is stored
 * for offline play.
 * @param {HTMLElement} container
 * @param {number} gamesPlayed
 * @param {() => Promise<boolean>} hasKeyOrPasskey
 */
export async function offerInstall(container, gamesPlayed, hasKeyOrPasskey) {
  if (gamesPlayed < GAMES_BEFORE_OFFER || load(KEY, FORMAT)) return;
  if (!navigator.serviceWorker?.controller) return;
  const offer = installPrompt ? installButton(container) : await homeScreenAdvice(hasKeyOrPasskey);
  // A browser that cannot remember the offer would repeat it after every game.
  if (offer && save(KEY, { format: FORMAT })) container.append(offer);
}

/** @param {HTMLElement} container */
function installButton(container) {
  const button = make("button", { class: "button", type: "button" }, gettext("Install"));
  button.addEventListener("click", () => {
    installPrompt?.prompt();
    /** @type {HTMLElement | null} */ (container.closest("[tabindex]"))?.focus();
    container.replaceChildren();
  });
  const line = gettext("Keep Golf as an app. It plays without a connection.");
  return make("p", { class: "muted install-offer" }, line, " ", button);
}

/**
 * Safari has no prompt. On iOS it sets `standalone`, which is true once the site is installed.
 * The app there has cookies of its own, so it is suggested only to a player who can get back in.
 * @param {() => Promise<boolean>} hasKeyOrPasskey
 */
async function homeScreenAdvice(hasKeyOrPasskey) {
  const isIosTab = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints;
  if (!isIosTab || !(await hasKeyOrPasskey())) return null;
  const line = gettext(
    "To keep Golf as an app, tap your browser’s Share button, then “Add to Home Screen”. In the app, your key or passkey brings your progress.",
  );
  return make("p", { class: "muted install-offer" }, line);
}
