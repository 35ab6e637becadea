/** The cookies, which a cached page has to ask for, and what follows an erase or a sign-out. */

import { make } from "../lib/dom.js";
import { ENDING_NOTE, forgetPlayer, noteEnding, startAfresh } from "../lib/forget.js";
import { gettext } from "../lib/i18n.js";
import { load, save } from "../lib/storage.js";

const ERASED_COOKIE = "golf_erased";
const PATIENCE_MS = 4000;

/** @param {string} name */
export function cookie(name) {
  const pair = document.cookie.split("; ").find((each) => each.startsWith(`${name}=`));
  return pair?.slice(name.length + 1) ?? "";
}

/** WebKit can be slow to show a new cookie to scripts, so the session's reply has the token too. */
let sessionToken = "";

export const csrfToken = () => cookie("csrftoken") || sessionToken;

/** @param {string} query */
async function fetchSession(query) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(`/api/session/${query}`, { signal, cache: "no-store" });
  sessionToken = response.headers.get("X-CSRFToken") ?? sessionToken;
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

/** Why the server has ended this browser's cookie, if it has. */
function ending() {
  const value = cookie(ERASED_COOKIE);
  return value === "signed-out" ? value : value ? "erased" : null;
}

/** @returns {Promise<never>} The page reloads as a new player. */
export async function leaveErasedPlayer(isJustErased = false) {
  if (!ending()) await fetchSession("").catch(() => null);
  // The tab that erased may have dropped the cookie before this one asked. That tab drops the data.
  if (!ending() && isJustErased) noteEnding("erased");
  // Without the server's word, it may be a sign-out, which deletes no game.
  startAfresh(ending() ?? "changed");
  return new Promise(() => {});
}

/**
 * @param {string} title
 * @param {string} message
 * @param {HTMLElement[]} links
 */
function explain(title, message, ...links) {
  const close = make("button", { class: "button primary" }, gettext("Close"));
  const parts = [make("h2", {}, title), make("p", {}, message)];
  const dialog = make("dialog", { "aria-label": title }, ...parts);
  dialog.append(make("form", { class: "actions", method: "dialog" }, close, ...links));
  document.body.append(dialog);
  dialog.showModal();
}

// On import, so before any page reads what the device holds.
const announced = ending();
if (announced) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${ERASED_COOKIE}=; Max-Age=0; Path=/`;
  forgetPlayer(announced);
}
const reason = announced ?? load(ENDING_NOTE, 1, "sessionStorage")?.reason;
if (reason) save(ENDING_NOTE, null, "sessionStorage");
if (reason === "erased") {
  explain(
    gettext("Your data was erased"),
    gettext("It was erased in another tab or on another device, so this copy has gone too."),
  );
} else if (reason === "signed-out") {
  explain(
    gettext("This device was signed out"),
    gettext(
      "That was done on another device. Nothing is erased: a recovery key, a passkey or a transfer link brings your progress back.",
    ),
    make("a", { class: "button", href: "/enter/" }, gettext("Enter a code")),
  );
}
