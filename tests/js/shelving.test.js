// The browser's copy of the record is shelved only when the server no longer has it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { keepRecord } from "../../static/js/lib/record.js";

function record(since_ms, played, was_reset = false) {
  const stats = { played, won: 0, best_streak: 0, best_score: null };
  return { classic: stats, relaxed: stats, recent: [], round_bests: [], since_ms, was_reset };
}

const CASES = {
  "play goes on": [[record(5, 1), record(5, 2)], []],
  lost: [[record(5, 3), record(0, 0), record(9, 1)], [3]],
  "lost and found": [[record(5, 3), record(0, 0), record(5, 3)], []],
  "restored from a backup": [[record(5, 3), record(5, 1)], [3]],
  "tabs out of order": [[record(5, 3), record(5, 2), record(5, 4)], []],
  reset: [[record(5, 3), record(7, 1), record(9, 0, true)], []],
  "an older reset": [[record(9, 3), record(5, 1, true)], [3]],
};

for (const [name, [sent, shelved]] of Object.entries(CASES)) {
  test(`what is shelved: ${name}`, () => {
    const stored = new Map();
    const getItem = (key) => stored.get(key);
    globalThis.window = {
      localStorage: { getItem, setItem: (key, text) => stored.set(key, text) },
    };
    for (const each of sent) keepRecord(each);
    const kept = JSON.parse(stored.get("golf.record"));
    assert.deepEqual(kept.current, sent.at(-1));
    assert.deepEqual(
      kept.shelved.map((copy) => copy.classic.played),
      shelved,
    );
  });
}
