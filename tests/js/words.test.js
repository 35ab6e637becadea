import assert from "node:assert/strict";
import { test } from "node:test";
import { shortcutKey } from "../../static/js/board/shortcut-key.js";
import { faultText } from "../../static/js/board/words.js";
import { arranged } from "../../static/js/engine/position.js";
import { longestRun } from "../../static/js/engine/runs.js";

const position = (rules, waste, columns, stock = ["5C"]) =>
  arranged({ rules, waste, stock, columns: columns.map((cards) => cards.split(" ")) });

test("a refusal tells what can be done now", () => {
  const cases = [
    [position("classic", "3H", ["9S", "4C"]), "9 does not go on 3. Playable now: 4."],
    [position("classic", "3H", ["9S"]), "9 does not go on 3. No card plays, so draw."],
    [position("classic", "3H", ["9S"], []), "9 does not go on 3. No moves are left."],
    [
      position("classic", "KH", ["AS", "QC"]),
      "In Classic, Ace and King are not neighbours. Playable now: Queen.",
    ],
    [
      position("strict", "KH", ["QC"]),
      "In Strict, nothing plays on a King. No card plays, so draw.",
    ],
    [position("relaxed", "KH", ["AS"]), null],
  ];
  for (const [given, text] of cases) assert.equal(faultText(given, "0"), text);
});

test("the quick look finds the longest run, and takes equal ranks from the taller column", () => {
  assert.deepEqual(longestRun(position("classic", "7H", ["8S", "8D 7C 6C"])), ["6C", "7C", "8S"]);
  assert.deepEqual(longestRun(position("classic", "7H", ["8S", "2C 8D"])), ["8D"]);
  assert.deepEqual(longestRun(position("strict", "QH", ["KS", "QC"])), ["KS"]);
});

test("shortcuts work on every layout", () => {
  const presses = [
    ["AZERTY", "(", "Digit5", "5"],
    ["AZERTY", "?", "KeyM", "?"],
    ["AZERTY", ",", "KeyM", ","],
    ["AZERTY", "w", "KeyZ", "w"],
    ["Czech", "ě", "Digit2", "2"],
    ["Dvorak", "u", "KeyF", "u"],
    ["Russian", "г", "KeyU", "u"],
    ["Russian", "?", "Digit7", "?"],
    ["Persian", "۳", "Digit3", "3"],
    ["an input method", "Process", "KeyH", "h"],
    ["a keypad", "4", "Numpad4", "4"],
    ["a keypad", "ArrowLeft", "Numpad4", "arrowleft"],
  ];
  for (const [layout, key, code, meant] of presses) {
    assert.equal(shortcutKey({ key, code }), meant, layout);
  }
});
