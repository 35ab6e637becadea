/** The games in tests/vectors, whose format is described in games.py there. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { numberedDeck } from "../../static/js/engine/deals.js";
import { after, dealt, faultOf, splitSteps, strokes } from "../../static/js/engine/position.js";
import { RULES } from "../../static/js/engine/rules.js";

function describe(now) {
  const legal = [..."0123456dur"].filter((step) => !faultOf(now, step)).join("");
  const cards = [...now.columns, now.pile, now.upcoming].map((pile) => pile.join("")).join("/");
  const counts = [now.moves, now.score, now.chain, now.longest_chain, strokes(now)].join(" ");
  return `${cards} ${now.line} ${counts} ${now.status} ${legal}\n`;
}

function vector(rules, deal, steps) {
  let position = dealt(numberedDeck(deal), rules);
  let checksum = crc32(describe(position));
  for (const step of splitSteps(steps)) {
    position = after(position, step);
    checksum = crc32(describe(position), checksum);
  }
  const hex = checksum.toString(16).padStart(8, "0");
  return [deal, steps, position.status, position.score, hex].join(" ");
}

for (const rules of RULES) {
  test(`the engine plays the shared ${rules} games as recorded`, () => {
    const text = readFileSync(new URL(`../vectors/${rules}.txt`, import.meta.url), "utf8");
    const lines = text.trim().split("\n");
    assert.ok(lines.length >= 1000);
    for (const line of lines) assert.equal(vector(rules, ...line.split(" ")), line);
  });
}
