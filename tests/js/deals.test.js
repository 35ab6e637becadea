import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { numberedDeck, parseDealNumber, randomDealNumber } from "../../static/js/engine/deals.js";
import { after, dealt } from "../../static/js/engine/position.js";

const known = JSON.parse(readFileSync(new URL("../data/known-deals.json", import.meta.url)));

test("numbered deals are PySolFC's", () => {
  for (const { deal, board } of known.layouts) {
    const { upcoming, pile, columns } = dealt(numberedDeck(deal), "classic");
    const lines = [["Talon:", ...upcoming], ["Foundations:", ...pile], ...columns];
    assert.equal(lines.map((line) => `${line.join(" ")}\n`).join(""), board);
  }
});

test("known winning lines make their known scores", () => {
  for (const { deal, rules, moves, score, longest_chain, stock } of known.games) {
    let position = dealt(numberedDeck(deal), rules);
    for (const move of moves.split(" ")) {
      const column = position.columns.findIndex((cards) => cards.at(-1) === move);
      position = after(position, move === "draw" ? "d" : String(column));
    }
    assert.deepEqual(position, { ...position, status: "won", score, longest_chain, stock });
  }
});

test("a deal number is read as people paste it", () => {
  for (const text of ["906", " #0906 ", "ms906", "MS 906", "９０６"]) {
    assert.equal(parseDealNumber(text), "906");
  }
  assert.equal(parseDealNumber("99,999,999,999,999,999,999"), "9".repeat(20));
  assert.equal(parseDealNumber("ms31999"), "31999");
});

test("digits may be grouped as any reader groups them", () => {
  for (const locale of ["en", "de", "es", "fr", "de-CH", "en-IN", "sv"]) {
    assert.equal(parseDealNumber((189016095).toLocaleString(locale)), "189016095", locale);
  }
  assert.equal(parseDealNumber("#ms 1.500"), "1500");
});

test("a decimal, a list or a slip in the grouping deals no other number", () => {
  for (const text of ["1,5", "1 5", "12,34", "1,234.567", "0,500", "1234,567", "906,", "9#06"]) {
    assert.equal(parseDealNumber(text), null, text);
  }
});

test("anything else is not a deal number", () => {
  for (const text of ["", "0", "-1", "1.5", "1e3", "ms", "ms32000", "9".repeat(21)]) {
    assert.equal(parseDealNumber(text), null, text);
  }
  assert.throws(() => numberedDeck("0"), RangeError);
});

test("random deal numbers are valid and do not repeat", () => {
  const numbers = Array.from({ length: 200 }, randomDealNumber);
  assert.deepEqual(numbers.map(parseDealNumber), numbers);
  assert.equal(new Set(numbers).size, numbers.length);
});
