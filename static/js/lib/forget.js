/** Dropping what this browser holds about the player, after an erase or a transfer. */

import { DATABASE } from "./durable.js";
import { freeze, keysFrom, save } from "./storage.js";

/** Firefox refuses a channel where it blocks cookies. */
const otherTabs = unlessBlocked(() => new BroadcastChannel("golf.player"));

/** Settings belong to the device, and stay. Other tabs would go on as that player, so they reload. */
export function forgetPlayer() {
  dropData();
  otherTabs?.postMessage("changed");
}

/** Reload, without leaving anything of this page's player behind. */
export function startAfresh() {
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

otherTabs?.addEventListener("message", startAfresh);
