import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  after,
  afterAll,
  cardsLeft,
  DRAW,
  unseen,
  waste,
} from "../../static/js/engine/position.js";
import { LESSONS } from "../../static/js/pages/learn/lessons.js";
import {
  firstMistake,
  legalSteps,
  objection,
  opening,
  rightSteps,
} from "../../static/js/pages/learn/marking.js";

const ROUNDING = 1e-9;

/** The cards that the best play expects to leave, when a draw is any card not yet seen. */
function expectedLeft(position) {
  const outcomes = legalSteps(position).map((step) => expectedLeftAfter(position, step));
  return Math.min(cardsLeft(position), ...outcomes);
}

function expectedLeftAfter(position, step) {
  if (step !== DRAW) return expectedLeft(after(position, step));
  let [sum, cards] = [0, 0];
  for (const [rank, count] of unseen(position).filter(([, count]) => count > 0)) {
    const upcoming = Array(position.stock).fill(`${rank}S`);
    sum += count * expectedLeft(after({ ...position, upcoming }, DRAW));
    cards += count;
  }
  return sum / cards;
}

/** Every position that these steps lead to, the first included. */
const reachable = (position, stepsOf) => [
  position,
  ...stepsOf(position).flatMap((step) => reachable(after(position, step), stepsOf)),
];

for (const lesson of LESSONS) {
  describe(lesson.id, () => {
    const start = opening(lesson);
    const taught = reachable(start, (position) => rightSteps(lesson, position));
    const choices = taught.flatMap((position) => legalSteps(position).map((s) => [position, s]));

    test("it uses one deck, and fits the page's five columns and three rows", () => {
      const cards = [...start.columns.flat(), ...start.pile, ...start.upcoming];
      assert.equal(new Set(cards).size, cards.length);
      assert.equal(start.columns.length, 5);
      assert.ok(start.columns.every((column) => column.length <= 3));
    });

    test("a move is called wrong exactly when it is worse, without seeing the stock", () => {
      for (const [position, step] of choices) {
        const cost = expectedLeftAfter(position, step) - expectedLeft(position);
        const isCalledWrong = objection(lesson, position, step) !== null;
        assert.equal(isCalledWrong, cost > ROUNDING, `${position.line} then ${step}: ${cost}`);
      }
    });

    test("right moves always clear the columns, and nothing does after a wrong one", () => {
      const endings = reachable(start, legalSteps).filter(({ status }) => status !== "playing");
      assert.ok(endings.some(({ status }) => status === "won"));
      for (const ending of endings) {
        assert.equal(ending.status === "won", firstMistake(lesson, ending) === null, ending.line);
      }
    });

    test("each explanation can be met", () => {
      const plays = choices.map(
        ([position, step]) => `${position.columns[step]?.at(-1)} on ${waste(position)}`,
      );
      for (const play of Object.keys(lesson.mistakes)) assert.ok(plays.includes(play), play);
    });
  });
}

test("a mistake is remembered while play goes on, until it is undone", () => {
  const lesson = LESSONS.find(({ id }) => id === "look-ahead");
  const astray = afterAll(opening(lesson), "220");
  assert.deepEqual(firstMistake(lesson, astray), { moves: 1, reason: lesson.mistakes["8D on 7S"] });
  assert.equal(firstMistake(lesson, afterAll(astray, "uu")), null);
});

test("the addresses that other pages link to stay the same", () => {
  assert.deepEqual(
    LESSONS.map(({ id }) => id),
    ["up-or-down", "turn-back", "when-to-draw", "equal-ranks", "aces-and-kings", "look-ahead"],
  );
});
