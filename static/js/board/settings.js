/** The choices remembered on this device. lib/theme.js applies those that change the page's look. */

import { load, save } from "../lib/storage.js";

const KEY = "golf.settings";
const FORMAT = 1;
const OFF_OR_ON = [false, true];
const ON_OR_OFF = [true, false];

/** The values that each setting may have. The first is its default. */
const VALUES = /** @type {const} */ ({
  theme: ["system", "light", "dark"],
  table: ["parkland", "links", "heath"],
  rules: ["classic", "relaxed", "strict"],
  // Null until the player chooses.
  level: [null, "easy", "medium", "hard", "any"],
  // Null leaves it to the kind of screen.
  largePrint: [null, false, true],
  calm: OFF_OR_ON,
  fourColour: OFF_OR_ON,
  leftHanded: OFF_OR_ON,
  markPlayable: OFF_OR_ON,
  tracker: OFF_OR_ON,
  sound: ON_OR_OFF,
  shortcuts: ON_OR_OFF,
  hasPlayed: OFF_OR_ON,
  hasLearned: OFF_OR_ON,
});

/** @typedef {{-readonly [Name in keyof typeof VALUES]: (typeof VALUES)[Name][number]}} Settings */

export const settings = /** @type {Settings} */ ({});

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  save(KEY, { ...load(KEY, FORMAT), ...settings, format: FORMAT });
  publish();
}

function read() {
  const stored = load(KEY, FORMAT) ?? {};
  // Saved before there were levels. Every Medium deal can be won.
  if (!("level" in stored)) {
    stored.level = stored.winnableOnly === true ? "medium" : stored.hasPlayed === true && "any";
  }
  for (const [name, values] of Object.entries(VALUES)) {
    const known = values.find((value) => value === stored[name]);
    Object.assign(settings, { [name]: known ?? values[0] });
  }
  publish();
}

/** An event, so that a choice takes effect even with storage blocked. */
function publish() {
  dispatchEvent(new CustomEvent("golf:settings", { detail: settings }));
}

read();
addEventListener("storage", ({ key }) => (key === KEY || key === null) && read());
