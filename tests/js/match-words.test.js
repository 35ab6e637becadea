import assert from "node:assert/strict";
import { test } from "node:test";
import { matchResult, matchStanding } from "../../static/js/lib/match-words.js";

function words(say, own, other) {
  const players = [
    { you: true, strokes: [], allowance: 0, ...own },
    { name: "Bo", strokes: [], allowance: 0, ...other },
  ];
  // Names are wrapped in marks that isolate their direction.
  return say({ holes: 3, minutes_a_hole: 15, players }, players[0]).replace(/\p{Cf}/gu, "");
}

test("a match begins by saying who plays, and who gets strokes", () => {
  assert.equal(
    words(matchStanding, { allowance: 6 }, { computer: "wedge" }),
    "You are playing Bo, a computer. You get 2 strokes a hole.",
  );
  assert.equal(
    words(matchStanding, {}, { allowance: 4 }),
    "You are playing Bo, with 15 minutes for each hole. Bo gets 4 strokes in all.",
  );
});

test("the lead counts the holes that both have played, with their share of the strokes", () => {
  const own = { strokes: [7, 20], allowance: 6 };
  assert.equal(words(matchStanding, own, { strokes: [6] }), "You lead by 1 after hole 1.");
  assert.equal(words(matchStanding, own, { strokes: [5] }), "Level after hole 1.");
  assert.equal(words(matchStanding, own, { strokes: [5, 5] }), "Bo leads by 13 after hole 2.");
});

test("the result goes by net strokes, unless someone is outside it", () => {
  const [own, other] = [{ strokes: [5, 5, 5], allowance: 4 }, { strokes: [4, 4, 4] }];
  assert.equal(words(matchResult, own, other), "You win by 1");
  assert.equal(words(matchResult, { ...own, allowance: 3 }, other), "The match is tied");
  assert.equal(words(matchResult, { ...own, late: true }, other), "Bo wins");
  assert.equal(words(matchResult, { late: true }, { late: true }), "Nobody wins");
});
