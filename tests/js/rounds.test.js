import assert from "node:assert/strict";
import { test } from "node:test";
import { stillToFinish, stillToJoin } from "../../static/js/pages/rounds/awaited.js";
import { holeWords } from "../../static/js/pages/rounds/golf.js";

/** @type {(fields: object) => any} */
const card = (fields) => ({ awaited: 0, awaited_names: [], players: [], ...fields });

test("only one stroke from par is a birdie or a bogey", () => {
  assert.deepEqual(
    [-2, 2, 4, 5, 6, 18].map((strokes) => holeWords(strokes, 5)),
    [
      "cleared, 7 under par",
      "3 under par",
      "birdie, 1 under par",
      "par",
      "bogey, 1 over par",
      "13 over par",
    ],
  );
});

test("whoever is awaited is named, and the rest are counted", () => {
  assert.deepEqual(stillToJoin(card({})), []);
  assert.deepEqual(stillToJoin(card({ awaited: 2 })), ["Still to join: 2 more players."]);
  assert.deepEqual(stillToJoin(card({ awaited: 2, awaited_names: ["Cy"] })), [
    "Still to join: Cy and 1 more player.",
  ]);
});

test("only those who hold up the result are still to finish", () => {
  const players = ["Ann", "Bo", "Cy"].map((name) => ({ name, awaited: name !== "Bo" }));
  assert.deepEqual(stillToFinish(card({ players })), ["Still to finish: Ann and Cy."]);
});

test("a right-to-left name does not reorder the names beside it", () => {
  const players = ["דנה", "Ann", "Bo"].map((name) => ({ name, awaited: name !== "Ann" }));
  const [sentence] = stillToFinish(card({ players }));
  assert.match(sentence, /^Still to finish: \u2068+דנה\u2069+ and Bo\u2069?\.$/);
});
