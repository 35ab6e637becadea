/** The player's cookies, which a cached page has to ask for, and what follows an erase elsewhere. */

import { make } from "../lib/dom.js";
import { ERASED_NOTE, forgetPlayer, startAfresh } from "../lib/forget.js";
import { gettext } from "../lib/i18n.js";
import { load, save } from "../lib/storage.js";

const ERASED_COOKIE = "golf_erased";
const PATIENCE_MS = 4000;

/** @param {string} name */
export function cookie(name) {
  const pair = document.cookie.split("; ").find((each) => each.startsWith(`${name}=`));
  return pair?.slice(name.length + 1) ?? "";
}

/** @param {string} query */
async function fetchSession(query) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(`/api/session/${query}`, { signal, cache: "no-store" });
  return response.ok ? response.json() : null;
}

/**
 * Have the cookies set or renewed.
 * @returns {Promise<{owner: string | null} | null>} null if the server is out of reach; `owner` is
 *   null if the browser sent no cookie
 */
export async function renewSession(query = "") {
  const session = await fetchSession(query).catch(() => null);
  if (cookie(ERASED_COOKIE)) await leaveErasedPlayer();
  return session;
}

/** @returns {Promise<never>} The page reloads as a new player. */
export async function leaveErasedPlayer() {
  if (!cookie(ERASED_COOKIE)) await fetchSession("").catch(() => null);
  startAfresh("erased");
  return new Promise(() => {});
}

function explainErasure() {
  const title = gettext("Your data was erased");
  const message = gettext(
    "It was erased in another tab or on another device, so this copy has gone too. You start afresh here.",
  );
  const close = make("button", { class: "button primary" }, gettext("Close"));
  const parts = [make("h2", {}, title), make("p", {}, message)];
  const dialog = make("dialog", { "aria-label": title }, ...parts);
  dialog.append(make("form", { method: "dialog" }, close));
  document.body.append(dialog);
  dialog.showModal();
}

// On import, so before any page reads what the device holds.
const wasErased = cookie(ERASED_COOKIE) !== "";
if (wasErased) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${ERASED_COOKIE}=; Max-Age=0; Path=/`;
  forgetPlayer("erased");
}
if (wasErased || load(ERASED_NOTE, 1, "sessionStorage")) {
  save(ERASED_NOTE, null, "sessionStorage");
  explainErasure();
}
