/** The choices remembered on this device. */

/** @import { Rules } from "./types.js" */
import { load, save } from "../lib/storage.js";

const KEY = "golf.settings";
const FORMAT = 1;
const DEFAULTS = {
  theme: "system",
  sound: true,
  fourColour: false,
  leftHanded: false,
  markPlayable: false,
  tracker: false,
  shortcuts: true,
  rules: /** @type {Rules} */ ("classic"),
  winnableOnly: false,
  hasPlayed: false,
};

export const settings = { ...DEFAULTS };

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  save(KEY, { ...load(KEY, FORMAT), ...settings, format: FORMAT });
  apply();
}

function read() {
  const stored = load(KEY, FORMAT) ?? {};
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    Object.assign(settings, {
      [name]: typeof stored[name] === typeof usual ? stored[name] : usual,
    });
  }
  if (settings.rules !== "relaxed") settings.rules = "classic";
  apply();
}

/** theme.js does this from storage before the first paint; here it also works with storage blocked. */
function apply() {
  const root = document.documentElement;
  root.dataset.theme = settings.theme;
  root.toggleAttribute("data-four-colour", settings.fourColour);
  root.toggleAttribute("data-left-handed", settings.leftHanded);
  root.toggleAttribute("data-mark-playable", settings.markPlayable);
  root.toggleAttribute("data-tracker", settings.tracker);
}

read();
addEventListener("storage", (event) => event.key === KEY && read());
