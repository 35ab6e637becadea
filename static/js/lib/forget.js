/** Dropping what this browser holds about a player whom its cookie no longer stands for. */

import { DATABASE } from "./durable.js";
import { freeze, isFrozen, keysFrom, load, save } from "./storage.js";

/**
 * @typedef {"erased" | "forgotten" | "signed-out" | "changed"} Reason
 *   `changed` drops nothing: the device has taken a key, a passkey or a transfer link.
 */

/** It carries the reason over a reload, so its name is not among those that are forgotten. */
export const ENDING_NOTE = "golf-ending";

/** Firefox refuses a channel where it blocks cookies. */
const otherTabs = unlessBlocked(() => new BroadcastChannel("golf.player"));

/** @type {() => string | undefined} */
const deviceOwner = () => load("golf.device", 1)?.owner;

/**
 * Other tabs would go on as that player, so they reload.
 * @param {Reason} reason
 */
export function forgetPlayer(reason) {
  const owner = deviceOwner();
  dropData(reason, owner);
  otherTabs?.postMessage({ reason, owner });
}

/** @param {Reason} reason For the page to explain once it has reloaded. */
export const noteEnding = (reason) => save(ENDING_NOTE, { format: 1, reason }, "sessionStorage");

/**
 * Reload, without leaving anything of this page's player behind.
 * @param {Reason} reason
 */
export function startAfresh(reason, owner = deviceOwner()) {
  if (reason !== "changed") noteEnding(reason);
  freeze();
  dropData(reason, owner);
  location.reload();
}

/**
 * Settings belong to the device, and stay. So do unsent games, until their player is back, unless
 * that player asked for them to go. On a borrowed device, some are its own player's.
 * @param {Reason} reason
 * @param {string} [owner] The player who is leaving.
 */
function dropData(reason, owner) {
  if (reason === "changed") return;
  const stays = (/** @type {string} */ key) => {
    if (!key.startsWith("golf.game.")) return key === "golf.settings";
    const player = load(key, 1)?.owner;
    return player && (player !== owner || reason === "signed-out");
  };
  for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    for (const key of keysFrom("golf.", area)) if (!stays(key)) save(key, null, area);
  }
  unlessBlocked(() => indexedDB.deleteDatabase(DATABASE));
}

/** @type {<T>(action: () => T) => T | null} */
function unlessBlocked(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// The tab in which the player erased hears it back from the others, and has its own words for it.
otherTabs?.addEventListener("message", ({ data }) => {
  if (!isFrozen) startAfresh(data.reason, data.owner);
});
