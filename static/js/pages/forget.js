/** Remove what this browser holds about the player. Settings belong to the device, and stay. */
export function forgetPlayer() {
  for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      const keys = Object.keys(window[area]).filter((key) => key.startsWith("golf."));
      for (const key of keys) if (key !== "golf.settings") window[area].removeItem(key);
    } catch {
      // Blocked storage holds nothing.
    }
  }
}
