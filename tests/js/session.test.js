import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { faultOf } from "../../static/js/engine/position.js";
import { pythonRandom } from "../../static/js/engine/twister.js";
import { Server, Store, settle, Tab, WINNING_LINE } from "./fakes.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;

let store;
let server;
const openTab = () => new Tab(store, server);
const batches = () => server.received.filter(({ games }) => games?.length);

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1e12 });
  [store, server] = [new Store(), new Server()];
});
afterEach(() => mock.timers.reset());

test("online, each move is a command of its own and the game stays timed", async () => {
  const tab = await openTab().connect();
  tab.play("2d");
  assert.equal(tab.session.board.pile.at(-1), "3S");
  assert.equal(tab.session.isConfirmed, false);
  await settle();
  assert.deepEqual(
    server.received.map(({ type }) => type),
    ["open", "sync", "play", "draw"],
  );
  assert.equal(tab.session.isConfirmed, true);
  assert.equal(tab.session.board.timed, true);
});

test("a fast player's backlog goes in one batch, still timed", async () => {
  const tab = await openTab().connect();
  tab.play("dddddddd");
  await settle();
  assert.equal(server.steps("first"), "dddddddd");
  assert.equal(batches().length, 1);
  assert.equal(server.board("first").timed, true);
});

test("games outlive a closed tab and a week, and arrive in order, untimed", async () => {
  const closed = openTab();
  const games = [closed.deal("2", "2d"), closed.deal("4", "ddu"), closed.deal("5", "d")];
  mock.timers.setTime(Date.now() + WEEK_MS);
  const tab = openTab();
  assert.equal(tab.session.board.moves, 1);
  await tab.connect();
  assert.deepEqual([...server.games.keys()], games);
  assert.deepEqual(games.map(server.steps), ["2d", "ddu", "d"]);
  assert.deepEqual(
    batches()
      .at(-1)
      .games.map(({ replaces }) => replaces),
    [undefined, games[0], games[1]],
  );
  assert.equal(server.board(games[2]).timed, false);
  assert.deepEqual(store.keys("golf.game."), [`golf.game.${games[2]}`]);
});

test("200 games and a very long one fit the frames, in few batches", async () => {
  const tab = openTab();
  const long = tab.deal("1", "du".repeat(1200));
  for (let deal = 1; deal <= 200; deal++) tab.deal(String(10 ** 8 + deal), "d".repeat(16));
  await tab.connect();
  assert.equal(server.games.size, 201);
  assert.equal(server.steps(long).length, 2400);
  assert.ok(batches().length < 30);
});

test("a lost reply doubles nothing, and costs a quick player no best time", async () => {
  const tab = await openTab().connect();
  tab.losesNextReply = true;
  tab.play("dd");
  await settle();
  await tab.connect();
  assert.equal(server.steps("first"), "dd");
  assert.equal(server.board("first").timed, true);
});

test("thinking time that the server cannot see makes the game untimed", async () => {
  const tab = await openTab().connect();
  tab.play("d");
  await settle();
  tab.cut();
  mock.timers.tick(5000);
  await tab.connect();
  assert.equal(server.board("first").timed, false);
});

test("an outage while the tab is hidden does not", async () => {
  const tab = await openTab().connect();
  tab.play("d");
  await settle();
  tab.session.setVisible(false);
  tab.cut();
  mock.timers.tick(60_000);
  await tab.connect();
  assert.equal(server.board("first").timed, true);
});

test("two tabs offline share one line, and both may send it", async () => {
  const one = openTab();
  const game = one.deal("2", "2");
  const two = openTab();
  two.play("d");
  one.play("d");
  await Promise.all([one.connect(), two.connect()]);
  assert.equal(server.steps(game), "2dd");
  assert.deepEqual(one.journal.device.news, []);
});

test("a step that another tab writes over is put back", async () => {
  const tab = openTab();
  const key = `golf.game.${tab.deal("2", "2")}`;
  const stale = { ...store.read(key), known: true, version: 1, line: "2", moves: 1, steps: "" };
  tab.play("d");
  store.write(key, stale);
  tab.session.onStored(key);
  assert.deepEqual([store.read(key).version, store.read(key).steps], [1, "d"]);
});

test("a tab follows another's new deal with no server", () => {
  const one = openTab();
  one.deal("2");
  const game = openTab().deal("4");
  one.session.onStored("golf.device");
  assert.equal(one.game, game);
});

test("with storage blocked, the open page still loses nothing", async () => {
  store.isBlocked = true;
  const tab = openTab();
  const games = [tab.deal("2", "2d"), tab.deal("4", "d")];
  assert.equal(tab.journal.isKept, false);
  await tab.connect();
  assert.deepEqual(games.map(server.steps), ["2d", "d"]);
});

for (const [elsewhere, outcomes] of [
  ["2dd", []],
  ["dd", ["forked"]],
]) {
  test(`a game that went ${elsewhere} on another device is followed, and a fork is told`, async () => {
    const tab = await openTab().connect();
    tab.cut();
    tab.play("2d");
    for (const step of elsewhere) server.step("first", step);
    await tab.connect();
    assert.equal(tab.session.board.line, elsewhere);
    assert.deepEqual(
      tab.journal.device.news.map(({ outcome }) => outcome),
      outcomes,
    );
  });
}

test("a refused game is dropped and told, and a broken one is kept, without holding up the rest", async () => {
  const tab = openTab();
  const [refused, broken, sound] = ["1", "2", "3"].map((deal) => tab.deal(deal, "d"));
  server.verdicts.set(refused, "refused").set(broken, "internal");
  await tab.connect();
  assert.deepEqual([...server.games.keys()], [sound]);
  assert.deepEqual(
    tab.journal.waiting.map(({ game }) => game),
    [broken],
  );
  assert.equal(tab.journal.device.news[0].game, refused);
  assert.equal(tab.refusals.at(-1), "Broken.");
  const frames = server.received.length;
  mock.timers.tick(WEEK_MS);
  await settle();
  assert.equal(server.received.length, frames);
});

test("past a rate limit, games wait a minute", async () => {
  const tab = openTab();
  const game = tab.deal("2", "d");
  server.verdicts.set(game, "later");
  await tab.connect();
  assert.equal(tab.link.isCutOff, true);
  server.verdicts.clear();
  mock.timers.tick(61_000);
  await settle();
  assert.equal(server.steps(game), "d");
});

test("one player's games are never sent as another's, and wait for their owner", async () => {
  const tab = await openTab().connect();
  tab.cut();
  const game = tab.deal("4", "d");
  const bobs = Object.assign(new Server(), { owner: "bob" });
  const bob = await new Tab(store, bobs).connect();
  assert.deepEqual([[...bobs.games.keys()], bob.game], [["first"], "first"]);
  await openTab().connect();
  assert.equal(server.steps(game), "d");
});

test("steps that waited while their player was merged reach the survivor", async () => {
  const tab = await openTab().connect();
  tab.cut();
  tab.play("d");
  Object.assign(server, { owner: "bob", formerOwners: ["ann"] });
  await tab.connect();
  assert.equal(server.steps("first"), "d");
});

test("the streak counts the games that wait", () => {
  const tab = openTab();
  tab.deal("2", "2d");
  assert.equal(tab.journal.streak("classic", 3), 3);
  tab.deal("4");
  assert.equal(tab.journal.streak("classic", 3), 0);
  assert.equal(tab.journal.streak("relaxed", 3), 3);
});

test("damaged entries are not shown", () => {
  const key = `golf.game.${openTab().deal("2", "d")}`;
  const entry = store.read(key);
  for (const damage of [{ steps: "0" }, { steps: 7 }, { deal: "x" }, { rules: "x" }]) {
    store.write(key, { ...entry, ...damage });
    assert.equal(openTab().session.board, null);
  }
});

test("through random cuts, lost replies and closed tabs, every step arrives once", async () => {
  for (let seed = 1n; seed <= 40n; seed++) {
    [store, server] = [new Store(), new Server()];
    const random = pythonRandom(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const tabs = [await openTab().connect(), openTab()];
    const made = new Map([["first", ""]]);
    for (let turn = 0; turn < 100; turn++) {
      const [at, luck] = [pick([0, 1]), random()];
      const tab = tabs[at];
      for (const key of store.keys("golf.")) tab.session.onStored(key);
      if (luck < 0.6) {
        const step = pick(
          [..."0123456dur", "(0)"].filter((each) => !faultOf(tab.session.board, each)),
        );
        made.set(tab.game, made.get(tab.game) + step);
        tab.play(step);
      } else if (luck < 0.66) made.set(tab.deal(String(turn + 1)), "");
      else if (luck < 0.72) tab.losesNextReply = true;
      else if (luck < 0.78) tab.cut();
      else if (luck < 0.84) {
        tab.cut();
        tabs[at] = openTab();
      } else if (!tab.socket.isOpen) await tab.connect();
      if (random() < 0.5) await settle();
    }
    await settle();
    await openTab().connect();
    for (const [game, steps] of made) assert.equal(server.steps(game), steps, `seed ${seed}`);
    assert.deepEqual(tabs[0].journal.device.news, []);
  }
});

test("a synced game says when it was played, and only then is the device caught up", async () => {
  const closed = openTab();
  closed.deal("2", "2");
  mock.timers.tick(1000);
  closed.play("d");
  const playedAt = Date.now();
  mock.timers.setTime(playedAt + WEEK_MS);
  const tab = await openTab().connect();
  const syncs = () => server.received.filter(({ type }) => type === "sync");
  const times = () => syncs().map(({ games }) => games.map(({ played_ms }) => played_ms));
  assert.deepEqual(times(), [[playedAt], []]);
  tab.play("d");
  await settle();
  tab.cut();
  await tab.connect();
  assert.deepEqual(times(), [[playedAt], [], []], "once on each connection");
});

test("a device with a game that the server put off does not say that it is caught up", async () => {
  const tab = await openTab().connect();
  tab.cut();
  const game = tab.deal("4", "d");
  server.verdicts.set(game, "later");
  server.received = [];
  await tab.connect();
  assert.ok(server.received.every(({ games }) => games?.length !== 0));
});

test("a game given up offline ends the streak, even after a reload", async () => {
  const tab = await openTab().connect();
  tab.play("d");
  await settle();
  tab.cut();
  tab.deal("2");
  const reloaded = openTab();
  reloaded.play(WINNING_LINE);
  assert.equal(reloaded.journal.streak("classic", 1), 1);
});

test("two offline tabs show one time for a win", () => {
  const one = openTab();
  const key = `golf.game.${one.deal("2", "2")}`;
  const two = openTab();
  [one.session.clock.ms, two.session.clock.ms] = [5000, 9000];
  one.play(WINNING_LINE.slice(1));
  two.session.onStored(key);
  assert.equal(two.session.clock.ms, one.journal.current.elapsed);
  assert.equal(one.session.clock.ms, two.session.clock.ms);
});

test("a question about one board is never put to another", async () => {
  const tab = await openTab().connect();
  const { board } = tab.session;
  const early = tab.link.ask("winnable", board);
  tab.deal("8");
  assert.equal(await early, null);
  await settle();
  assert.equal(await tab.link.ask("winnable", board), null);
  assert.ok(server.received.every(({ type }) => type !== "winnable"));
});

test("a board for another game changes nothing on the table", async () => {
  const tab = await openTab().connect();
  const { board } = tab.session;
  server.deal("other", "8");
  server.step("other", "d");
  tab.link.onPush({ type: "board", re: null, board: server.board("other") });
  assert.deepEqual(tab.session.board, board);
});

test("a step is on the table before it is in storage, and stored before `submit` returns", () => {
  const tab = openTab();
  const key = `golf.game.${tab.deal("2")}`;
  const seen = [];
  tab.session.listeners.add(() => seen.push([tab.session.board.moves, store.read(key).steps]));
  tab.play("2");
  assert.deepEqual([seen, store.read(key).steps], [[[1, ""]], "2"]);
});
