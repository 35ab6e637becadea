import assert from "node:assert/strict";
import { test } from "node:test";
import { streakNews } from "../../static/js/lib/streak-news.js";
import { updateRanks } from "../../static/js/pages/daily/ranks.js";
import { dayResult, stateInWords } from "../../static/js/pages/daily/words.js";

const STUCK = { cards_left: 2, score: 670, time_ms: 61_000 };
const PERFECT = { cards_left: 0, score: 900, time_ms: 95_000 };
const NOTHING = { best: null, best_in_time: null, best_clean: null, clean: null, open: null };

/** @type {(you: object, opponents?: object[]) => string[]} */
function words(you, opponents = []) {
  return stateInWords(
    /** @type {any} */ ({ par: 600, perfect: 900, opponents, you: { ...NOTHING, ...you } }),
  );
}

test("a lone player's result leads with its cards, and a tie beats no computer", () => {
  const six = [9, 5, 3, 2, 1, 0].map((cards_left) => ({ cards_left, score: 670 }));
  const you = { best: STUCK, best_in_time: STUCK, best_clean: STUCK, clean: { rank: 1, of: 1 } };
  assert.deepEqual(words(you, six), ["2 cards left", "You beat three of the six computers."]);
});

test("a clean loss and a later clear each keep their own rank", () => {
  const ranks = { clean: { rank: 9, of: 9 }, open: { rank: 1, of: 12 } };
  assert.deepEqual(words({ best: PERFECT, best_in_time: PERFECT, best_clean: STUCK, ...ranks }), [
    "Cleared",
    "900 points in 1:35: the best possible.",
    "Rank 1 of 12 in all games.",
    "Without help: 2 cards left, 670 points. Rank 9 of 9 without help.",
  ]);
});

test("a clear after the day takes no credit for the day's rank", () => {
  const best = { ...PERFECT, score: 595 };
  assert.deepEqual(words({ best, best_in_time: STUCK, open: { rank: 4, of: 5 } }), [
    "Cleared",
    "595 points in 1:35, 5 fewer than the coach.",
    "This game was not ranked.",
    "On its day: 2 cards left, 670 points. Rank 4 of 5 in all games.",
  ]);
});

test("only a game that is still kept is said to be waiting", () => {
  assert.match(words({ state: "playing", expired: false })[1], /waiting/);
  assert.match(words({ state: "playing", expired: true })[1], /starts again/);
});

test("a day is called cleared only if it was cleared in time", () => {
  const days = [
    { best: PERFECT, best_in_time: PERFECT, cleared_in_time: true },
    { best: PERFECT, best_in_time: STUCK, cleared_in_time: false },
    { best: PERFECT, best_in_time: null, cleared_in_time: false },
    { best: null, best_in_time: null, cleared_in_time: false },
  ];
  assert.deepEqual(days.map(dayResult), [
    "Cleared, 900 points",
    "2 cards left, cleared later",
    "Cleared later",
    "Started",
  ]);
});

test("the streak is news only at a milestone, or when a rest day is earned or used", () => {
  /** @type {(current: number, rest: object) => string} */
  const news = (current, rest) =>
    streakNews(/** @type {any} */ ({ played_streak: { current }, waiting: [], ...rest }));
  assert.equal(news(8, { rest_days: 1 }), "");
  assert.equal(news(7, { rest_days: 1, waiting: ["classic", "relaxed"] }), "");
  assert.match(news(7, { milestone: 7, rest_days: 1 }), /^7 days in a row! You have 1 rest day,/);
  assert.match(news(7, { rest_days: 0, just_rested: "2031-03-09" }), /^A rest day covered/);
});

test("new ranks move the player and their neighbours, but not the top ten or another day", () => {
  const rows = (...ranks) => ranks.map((rank) => ({ rank }));
  const day = (rank, of) => ({
    date: "2031-03-10",
    deals: {
      classic: {
        you: { clean: null, open: { rank, of } },
        clean: rows(1),
        open: rows(9, 10, rank - 1, rank, rank + 1),
      },
      relaxed: { you: NOTHING, clean: rows(1), open: rows(1) },
    },
  });
  const none = { clean: null, open: null };
  const deals = { classic: { ...none, open: { rank: 43, of: 95 } }, relaxed: none };
  const standings = day(40, 90);

  updateRanks(standings, { date: "2031-03-11", deals });
  assert.deepEqual(standings, day(40, 90));
  updateRanks(standings, { date: "2031-03-10", deals });
  assert.deepEqual(standings, day(43, 95));
});
