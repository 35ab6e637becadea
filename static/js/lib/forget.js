/** Dropping what this browser holds about the player, after an erase or a transfer. */

import { DATABASE } from "./durable.js";
import { freeze, isFrozen, keysFrom, save } from "./storage.js";

/** It carries the reason over a reload, so its name is not among those that are forgotten. */
export const ERASED_NOTE = "golf-erased";

/** Firefox refuses a channel where it blocks cookies. */
const otherTabs = unlessBlocked(() => new BroadcastChannel("golf.player"));

/**
 * Settings belong to the device, and stay. Other tabs would go on as that player, so they reload.
 * @param {"erased" | "changed"} [reason]
 */
export function forgetPlayer(reason = "changed") {
  dropData();
  otherTabs?.postMessage(reason);
}

/**
 * Reload, without leaving anything of this page's player behind.
 * @param {string} reason
 */
export function startAfresh(reason) {
  if (reason === "erased") save(ERASED_NOTE, { format: 1 }, "sessionStorage");
  freeze();
  dropData();
  location.reload();
}

function dropData() {
  for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    for (const key of keysFrom("golf.", area)) if (key !== "golf.settings") save(key, null, area);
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
otherTabs?.addEventListener("message", ({ data }) => isFrozen || startAfresh(data));
