import assert from "node:assert/strict";
import { test } from "node:test";
import { percent } from "../../static/js/pages/review/chances.js";
import { hindsight, verdict } from "../../static/js/pages/review/verdict.js";

/** @type {(status: string, opening: number, cost: number, cards_cost: number) => any} */
function reviewOf(status, opening, cost, cards_cost) {
  const mistake = cost > 0.03 || cards_cost > 0.5;
  const step = { chance: opening - cost, cost, cards_cost, better: cost ? {} : null, mistake };
  const board = { status, columns: [["2H"]], score: 500, moves: 2 };
  return { board, opening_chance: opening, steps: [step, step] };
}

test("only a proved chance reads as nothing or as certain", () => {
  const shown = [0, 1e-9, 0.009, 0.01, 0.99, 0.994, 1 - 1e-9, 1].map(percent);
  assert.deepEqual(shown, ["0%", "<1%", "<1%", "1%", "99%", ">99%", ">99%", "100%"]);
});

test("the verdict goes by the decisions", () => {
  /** @type {[string, number, number, number, string][]} */
  const cases = [
    ["won", 0.5, 0.02, 0, "A well-played win"],
    ["won", 0.5, 0.4, 0, "A win, with some risks"],
    ["stuck", 0.03, 0, 0, "Good play, against long odds"],
    ["stuck", 0.6, 0, 0, "Good play, bad luck"],
    ["stuck", 0.6, 0.01, 0.3, "No real mistake"],
    ["stuck", 0, 0, 2, "Better moves were there"],
    ["stuck", 0.6, 0.4, 0, "You had a better chance than you took"],
    ["playing", 0.6, 0, 0, "There was still a chance"],
    ["playing", 0, 0, 0, "There were still moves to play"],
  ];
  for (const [status, opening, cost, cards, headline] of cases) {
    assert.equal(verdict(reviewOf(status, opening, cost, cards))[0], headline);
  }
});

test("hindsight agrees with the grade of the move that lost the game", () => {
  const lost = { best: { cards_left: 0, score: 700 }, last_winnable: 1 };
  const [graded, blameless] = [0.4, 0].map(
    (cost) => hindsight({ ...reviewOf("stuck", 0.6, cost, 0), ...lost })[1],
  );
  assert.match(graded, /at move 2\..* was still a mistake\.$/);
  assert.match(blameless, /at move 2\..* was no mistake\.$/);
});
