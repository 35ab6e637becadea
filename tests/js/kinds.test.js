/** Games that the server deals, and what each kind's mode says. */

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { faultOf } from "../../static/js/engine/position.js";
import { pythonRandom } from "../../static/js/engine/twister.js";
import { MODES, Server, Store, settle, Tab, WINNING_LINE } from "./fakes.js";

const MOVED_ON = "This game moved on in another tab.";

let store;
let server;

/** Deal 2 starts with 2S on the waste. AC in column 2 plays on it, and the first draw is 3S. */
function open(kind) {
  if (!server.games.has(kind)) server.deal(kind, "2", "classic", kind);
  return new Tab(store, server, kind).connect();
}

const context = (tab, more = {}) => ({ session: tab.session, start: {}, record: null, ...more });
const text = (parts) => parts.filter(Boolean).join(" ");

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1e12 });
  [store, server] = [new Store(), new Server()];
});
afterEach(() => mock.timers.reset());

test("a practice copy draws at once, offline and after a reload too", async () => {
  const tab = await open("practice");
  tab.cut();
  tab.play("dd");
  assert.deepEqual(tab.session.board.pile, ["2S", "3S", "TS"]);
  const reloaded = new Tab(store, server, "practice");
  reloaded.play(`(0)${WINNING_LINE}`);
  assert.equal(reloaded.session.board.status, "won");
  await reloaded.connect();
  assert.equal(server.steps("practice"), `dd(0)${WINNING_LINE}`);
  assert.deepEqual(store.keys("golf.game."), []);
});

test("a game opened part-way can be undone to its deal and played again", async () => {
  server.deal("daily", "2", "classic", "daily");
  const dealt = server.board("daily");
  for (const step of "2d110du") server.step("daily", step);
  const tab = await open("daily");
  tab.play("(0)");
  assert.deepEqual(tab.session.board.columns, dealt.columns);
  tab.play("rr");
  assert.deepEqual(tab.session.board.pile, ["2S", "AC", "3S"]);
});

test("only one draw at a time is unseen, and a card once seen is remembered", async () => {
  const tab = await open("daily");
  tab.play("d");
  assert.deepEqual(tab.session.board.pile, ["2S", null]);
  assert.match(tab.session.submit("d"), /has to turn over first/);
  await settle();
  tab.play("u");
  await settle();
  tab.play("d");
  assert.deepEqual(tab.session.board.pile, ["2S", "3S"]);
});

test("a guess at an unseen card stands if it is right, and otherwise comes back", async () => {
  const tab = await open("daily");
  tab.play("d2");
  assert.equal(tab.session.board.moves, 2);
  await settle();
  assert.deepEqual([tab.session.board.moves, server.steps("daily")], [1, "d"]);
  assert.match(tab.refusals.join(), /^Ace does not go on 3/);
  tab.play("u2d1");
  await settle();
  assert.equal(server.steps("daily"), "du2d1");
});

test("a daily's steps outlive the tab, and go before the next page opens its own game", async () => {
  const closed = await open("daily");
  closed.cut();
  closed.play("2d");
  server.received = [];
  const tab = await new Tab(store, server).connect();
  assert.deepEqual(
    server.received.map(({ type }) => type),
    ["ping", "play", "draw", "open", "sync"],
  );
  assert.deepEqual([server.steps("daily"), tab.game], ["2d", "first"]);
});

test("steps left in a game that has gone are dropped, with no word beside another game", async () => {
  (await new Tab(store, server).connect()).cut();
  const closed = await open("daily");
  closed.cut();
  closed.play("2");
  server.games.delete("daily");
  const tab = await new Tab(store, server).connect();
  assert.deepEqual([tab.game, tab.refusals, tab.journal.waiting], ["first", [], []]);
});

test("the device that got there second drops its steps, and is told", async () => {
  const tab = await open("daily");
  server.step("daily", "2");
  tab.play("d");
  await settle();
  assert.deepEqual([tab.session.board.line, tab.refusals], ["2", [MOVED_ON]]);
});

test("a step that the server refuses is taken back, and not sent again", async () => {
  const tab = await open("daily");
  server.verdicts.set("daily", "not_allowed");
  tab.play("2d");
  await settle();
  assert.deepEqual([tab.session.board.moves, tab.refusals], [0, ["No."]]);
  assert.equal(tab.session.isSettled, true);
});

test("a hole keeps its draws, and is handed in once through a lost reply", async () => {
  const tab = await open("hole");
  tab.play("2u");
  tab.play("d");
  assert.match(tab.session.submit("u"), /a draw is final/);
  assert.match(MODES.hole.hintRefusal(tab.session.board), /Hints wait/);
  await settle();
  tab.losesNextReply = true;
  tab.session.close("hand_in");
  await settle();
  assert.equal(tab.session.submit("d"), "Handing in…");
  await tab.connect();
  const { board } = tab.session;
  assert.deepEqual([board.closed, board.closing, tab.refusals], [true, false, []]);
  assert.equal(tab.session.submit("d"), "This hole has been handed in.");
  assert.equal(text(MODES.hole.summary(board)), "Handed in for 35 strokes. 30 over par.");
});

test("a hole is not handed in from a position that the player never saw", async () => {
  const tab = await open("hole");
  server.step("hole", "d");
  tab.session.close("hand_in");
  await settle();
  assert.deepEqual([tab.session.board.closed, tab.refusals], [false, [MOVED_ON]]);
});

test("a sealed daily is shared with its ruleset, and an old one as a replay", async () => {
  const board = { ...(await open("daily")).session.board, rules: "relaxed" };
  assert.deepEqual(MODES.daily.share(board), {
    text: "Mine",
    url: "/daily/2030-06-12/?rules=relaxed",
  });
  assert.equal(MODES.daily.share({ ...board, sealed: false }).url, undefined);
});

test("in calm mode a daily's heading names no score", async () => {
  const tab = await open("daily");
  const heading = (isCalm) =>
    text(MODES.daily.heading(tab.session.board, context(tab, { isCalm, start: { beat: 500 } })));
  assert.equal(heading(false), "Daily, 12 Jun Classic Without help Beat 500");
  assert.equal(heading(true), "Daily, 12 Jun Classic Without help");
});

test("a daily's end panel follows the streak, the clock and the other daily", async () => {
  const board = { ...(await open("daily")).session.board, status: "stuck" };
  const calendarWith = (days, more) => ({
    today: "2030-06-12",
    waiting: ["relaxed"],
    played_streak: { current: days },
    now_ms: 0,
    next_day_ms: 3 * 3_600_000,
    ...more,
  });
  const footnote = (calendar) => MODES.daily.footnote(board, { calendar });
  assert.equal(footnote(calendarWith(1)), "Next deal in 3 hours.");
  assert.equal(
    footnote(calendarWith(2, { next_day_ms: 1 })),
    "2 days in a row. Next deal in 1 minute.",
  );
  assert.equal(
    footnote(calendarWith(30, { milestone: 30 })),
    "30 days in a row! Next deal in 3 hours.",
  );
  assert.equal(footnote(calendarWith(2, { today: "2030-06-13" })), "");
  assert.equal(footnote(null), "");

  const firstTwo = (status, calendar) =>
    MODES.daily
      .choices({ ...board, status }, { calendar })
      .map((each) => each.name ?? each)
      .slice(0, 2);
  assert.deepEqual(firstTwo("stuck", calendarWith(1)), ["restart", "other-daily"]);
  assert.deepEqual(firstTwo("won", calendarWith(1, { waiting: [] })), ["share", "leaderboards"]);
  assert.deepEqual(firstTwo("stuck", null), ["restart", "leaderboards"]);
  assert.equal(MODES.daily.choices(board, {})[1].href, "/daily/2030-06-12/?rules=classic");
});

test("a best score needs points, and another finish to be better than", async () => {
  const tab = await new Tab(store, server).connect();
  for (const [score, finishes, isBest] of [
    [0, 1, false],
    [0, 2, false],
    [40, 1, false],
    [40, 2, true],
  ]) {
    const recent = Array(finishes).fill({ rules: "classic" });
    const record = { classic: { played: 2, won: 0, best_score: score }, recent };
    const board = { ...tab.session.board, status: "stuck", score };
    const summary = text(MODES.ordinary.summary(board, context(tab, { record })));
    assert.equal(summary, isBest ? "Out of moves. Your best score." : "Out of moves.");
  }
});

test("through random cuts, lost replies and closed tabs, a daily's steps arrive once", async () => {
  for (let seed = 1n; seed <= 20n; seed++) {
    [store, server] = [new Store(), new Server()];
    const random = pythonRandom(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    let tab = await open("daily");
    let made = "";
    for (let turn = 0; turn < 100; turn++) {
      const [luck, { board }] = [random(), tab.session];
      if (luck < 0.7 && board && !board.pile.includes(null)) {
        const step = pick([..."0123456dur", "(0)"].filter((each) => !faultOf(board, each)));
        made += step;
        tab.play(step);
      } else if (luck < 0.76) tab.losesNextReply = true;
      else if (luck < 0.82) tab.cut();
      else if (luck < 0.86) {
        tab.cut();
        tab = new Tab(store, server, "daily");
      } else if (!tab.socket.isOpen) await tab.connect();
      if (random() < 0.5) await settle();
    }
    await settle();
    await open("daily");
    assert.equal(server.steps("daily"), made, `seed ${seed}`);
  }
});
