/**
 * Remove what this browser holds about the player. Settings belong to the device, and stay.
 * Other tabs are told, since their open sockets would go on playing as that player.
 */
export function forgetPlayer() {
  for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      const keys = Object.keys(window[area]).filter((key) => key.startsWith("golf."));
      for (const key of keys) if (key !== "golf.settings") window[area].removeItem(key);
    } catch {
      // Blocked storage holds nothing.
    }
  }
  try {
    new BroadcastChannel("golf.player").postMessage("changed");
  } catch {
    // Firefox refuses a channel where it blocks storage.
  }
}
