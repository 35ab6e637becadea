/** What releases 1.0 and 1.1 left in a browser. The sample was written by 1.1 and never changes. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Server, Store, Tab, WINNING_LINE } from "./fakes.js";

const SAMPLE = JSON.parse(readFileSync(new URL("stored-by-1.1.json", import.meta.url), "utf8"));

test("release 1.1's unsynced games and a daily's outbox arrive whole", async () => {
  const [store, server] = [new Store(), new Server()];
  for (const [key, value] of Object.entries(SAMPLE)) store.write(key, value);
  server.deal("first", "2");
  server.step("first", "2");
  server.deal("daily", "2", "classic", "daily");

  const tab = new Tab(store, server);
  assert.deepEqual([tab.session.board.deal, tab.session.board.line], ["4", "d"]);
  assert.equal(tab.journal.streak("classic", 5), 1);
  await tab.connect();
  assert.deepEqual([...server.games.keys()].map(server.steps), ["2d", "2d", WINNING_LINE, "d"]);
  const times = server.received.flatMap(({ games = [] }) => games.map((game) => game.played_ms));
  assert.deepEqual(times, Array(3).fill(SAMPLE["golf.game.first"].since));
  assert.deepEqual(store.keys("golf.").sort(), ["golf.device", `golf.game.${tab.game}`]);
});

test("release 1.0's outbox is sent from session storage", async (context) => {
  const commands = [
    { type: "play", card: "AC", id: "a", version: 0 },
    { type: "draw", id: "b" },
  ];
  const methods = {
    getItem: (key) => sessionStorage[key] ?? null,
    setItem: (key, text) => Reflect.set(sessionStorage, key, text),
    removeItem: (key) => Reflect.deleteProperty(sessionStorage, key),
  };
  const sessionStorage = Object.create(methods);
  sessionStorage.setItem("golf.outbox.first", JSON.stringify({ format: 1, commands }));
  globalThis.window = { sessionStorage };
  context.after(() => Reflect.deleteProperty(globalThis, "window"));

  const server = new Server();
  server.deal("first", "2");
  const tab = await new Tab(new Store(), server).connect();
  assert.deepEqual([tab.session.board.line, Object.keys(sessionStorage)], ["2d", []]);
});
