/**
 * Releases 1.0 and 1.1 kept unconfirmed moves as commands, with no position. Those that they left
 * in a browser are sent as they are, and nothing stores new ones.
 */

/**
 * @import { Store } from "../../lib/durable.js"
 * @import { Frame, Requester } from "../../net/socket.js"
 * @typedef {{type: "draw", id: string, version: number}} Queued Or any other of TYPES.
 */
import { keysFrom, load, save } from "../../lib/storage.js";

const OUTBOX = "golf.outbox.";
const TYPES = ["play", "draw", "undo", "redo", "restart", "rewind", "new", "hand_in"];

/** @type {Store} Where release 1.0 kept them. */
const tabStore = {
  keys: (prefix) => keysFrom(prefix, "sessionStorage"),
  read: (key) => load(key, 1, "sessionStorage"),
  write: (key, value) => save(key, value && { ...value, format: 1 }, "sessionStorage"),
};

/** @type {(store: Store) => [Store, string][]} */
export const oldOutboxes = (store) =>
  [tabStore, store].flatMap((each) =>
    each.keys(OUTBOX).map((key) => /** @type {[Store, string]} */ ([each, key])),
  );

/**
 * Send the first command of an outbox, with the id and version that it always had.
 * @param {Store} store
 * @param {string} key
 * @param {Requester} socket
 * @returns {Promise<Frame | null>} its reply, or null if the outbox is empty
 */
export async function sendOldCommand(store, key, socket) {
  const stored = store.read(key)?.commands;
  /** @type {Queued[]} */
  const [command, ...rest] = Array.isArray(stored) && stored.every(isQueued) ? stored : [];
  if (!command) {
    store.write(key, null);
    return null;
  }
  const [game] = key.slice(OUTBOX.length).split(".");
  const reply = await socket.request(command.type, { ...command, game }, { id: command.id });
  if (reply.code === "disconnected" || reply.code === "rate_limited") return reply;
  const version = (command.version ?? 0) + 1;
  const goesOn = rest.length && reply.type === "board" && reply.board.version === version;
  store.write(key, goesOn ? { commands: [{ ...rest[0], version }, ...rest.slice(1)] } : null);
  return reply;
}

/** @param {any} value */
const isQueued = (value) => typeof value?.id === "string" && TYPES.includes(value.type);
