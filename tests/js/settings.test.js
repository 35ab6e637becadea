import assert from "node:assert/strict";
import { test } from "node:test";

const KEY = "golf.settings";
/** Every field that was saved before there were levels, none at its default. */
const WITHOUT_LEVELS = {
  format: 1,
  theme: "dark",
  sound: false,
  fourColour: true,
  leftHanded: true,
  markPlayable: true,
  tracker: true,
  shortcuts: false,
  rules: "relaxed",
  winnableOnly: true,
  hasPlayed: true,
};

const stored = new Map();
let visits = 0;
globalThis.window = { localStorage: { getItem: (key) => stored.get(key) ?? null } };
window.localStorage.setItem = (key, value) => stored.set(key, value);
globalThis.addEventListener = () => {};
globalThis.dispatchEvent = () => {};

/** The module as a new page would load it, after storing `saved` if that is given. */
function visit(saved) {
  if (saved !== undefined) stored.set(KEY, JSON.stringify(saved));
  return import(`../../static/js/board/settings.js?visit=${++visits}`);
}

test("settings saved before there were levels open whole", async () => {
  const { format, winnableOnly, ...kept } = WITHOUT_LEVELS;
  const { settings } = await visit(WITHOUT_LEVELS);
  assert.deepEqual(settings, { ...settings, ...kept });
});

test("winnable only becomes Medium, and anyone else who has played keeps Any shuffle", async () => {
  for (const [winnableOnly, hasPlayed, level] of [
    [true, true, "medium"],
    [true, false, "medium"],
    [false, true, "any"],
    [false, false, null],
  ]) {
    const { settings } = await visit({ ...WITHOUT_LEVELS, winnableOnly, hasPlayed });
    assert.equal(settings.level, level);
  }
});

test("a chosen level outlasts an earlier winnable only", async () => {
  (await visit(WITHOUT_LEVELS)).changeSettings({ level: "any" });
  assert.equal((await visit()).settings.level, "any");
});

test("a newcomer's level stays unchosen after their first move", async () => {
  (await visit(null)).changeSettings({ hasPlayed: true });
  assert.equal((await visit()).settings.level, null);
});

test("a damaged value falls back alone, and an unknown field is kept", async () => {
  const saved = { format: 1, rules: "strict", table: "moon", sound: "no", level: 3, later: "x" };
  const { settings, changeSettings } = await visit(saved);
  const expected = { rules: "strict", table: "parkland", sound: true, level: null };
  assert.deepEqual(settings, { ...settings, ...expected });
  changeSettings({ calm: true });
  assert.equal(JSON.parse(stored.get(KEY)).later, "x");
});
