/**
 * The games that this device holds: the current ordinary one, and all that wait for the server.
 * Tabs share it through storage, a key for each game. Where storage refuses, memory serves alone.
 */

/**
 * @import { Store } from "../../lib/durable.js"
 * @import { BoardView, Rules } from "../types.js"
 * @import { Deal, Entry } from "./entry.js"
 * @typedef {Omit<import("../../net/protocol.js").SyncResult, "board">} News
 * @typedef {{id: string, owner: string | null, current: string | null, news: News[]}} Device
 */
import { newId } from "../../lib/ids.js";
import {
  canSync,
  headOf,
  isAtStake,
  isEntry,
  isPlayable,
  isWaiting,
  merged,
  UNTOUCHED,
  withBoard,
} from "./entry.js";

const DEVICE = "golf.device";
const GAME = "golf.game.";

export class Journal {
  /** False once storage has refused a game: it would then go with the page. */
  isKept = true;
  /** The game that this tab shows, which stays in memory whatever other tabs do. */
  onTable = "";
  #store;
  /** @type {Device} */
  #device = { id: newId(), owner: null, current: null, news: [] };
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Map<string, string>} What each key held when this tab last looked. */
  #seen = new Map();

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    for (const key of store.keys(GAME)) this.reread(key);
  }

  get device() {
    const stored = this.#changed(DEVICE);
    if (/^\w+$/.test(stored?.id ?? "") && Array.isArray(stored.news)) this.#device = stored;
    return this.#device;
  }

  /** @param {Partial<Device>} changes */
  changeDevice(changes) {
    this.#device = { ...this.device, ...changes };
    this.#write(DEVICE, this.#device);
  }

  /** The game that a new deal would replace. */
  get current() {
    return this.get(this.device.current ?? "");
  }

  /** @param {string} game */
  get(game) {
    this.reread(GAME + game);
    const entry = this.#entries.get(game);
    return entry?.owner === this.device.owner && isPlayable(entry) ? entry : undefined;
  }

  /** This player's games that the server has yet to confirm, oldest first. */
  get waiting() {
    const { owner } = this.device;
    return [...this.#entries.values()]
      .filter((entry) => entry.owner === owner && isWaiting(entry))
      .sort((a, b) => a.order - b.order);
  }

  /** Whether any player's game waits. The server may know that player as part of the present one. */
  get holdsUnsent() {
    return [...this.#entries.values()].some(isWaiting);
  }

  /**
   * Take in what another tab has stored.
   * @param {string} key
   * @returns {boolean} whether the key is the journal's
   */
  reread(key) {
    if (!key.startsWith(GAME)) return key === DEVICE;
    const stored = this.#changed(key);
    // Another tab removes a game once the server has confirmed it.
    if (stored === null && key !== GAME + this.onTable)
      this.#entries.delete(key.slice(GAME.length));
    if (!isEntry(stored)) return true;
    const mine = this.#entries.get(stored.game);
    const entry = mine && isPlayable(mine) && isPlayable(stored) ? merged(mine, stored) : stored;
    if (entry === stored || entry === mine) this.#entries.set(entry.game, entry);
    else this.put(entry);
    return true;
  }

  /** @param {Entry} entry */
  put(entry) {
    this.set(entry);
    this.save(entry.game);
  }

  /** @param {Entry} entry It is in memory only, until `save`. */
  set(entry) {
    this.#entries.set(entry.game, entry);
  }

  /**
   * @param {string} game
   * @returns {boolean} false if storage refused it
   */
  save(game) {
    const entry = this.#entries.get(game);
    if (!entry) return true;
    if (isWaiting(entry) || game === this.device.current) {
      this.isKept = this.#write(GAME + game, entry);
      return this.isKept;
    }
    if (this.#seen.get(GAME + game)?.startsWith("{")) this.#write(GAME + game, null);
    return true;
  }

  /** @param {string} game */
  drop(game) {
    this.#entries.delete(game);
    this.#write(GAME + game, null);
  }

  /** @param {Deal} deal It becomes the current game. */
  deal(deal) {
    const old = this.current;
    const replacing = old && {
      replaces: old.game,
      replacesVersion: headOf(old).version,
      endsStreak: isAtStake(old) ? old.rules : undefined,
    };
    const entry = { ...this.#blank(`o-${newId()}`, deal), ...replacing };
    this.put(entry);
    this.makeCurrent(entry.game);
    return entry;
  }

  /**
   * The entry for a game that the server has opened.
   * @param {BoardView} board
   * @param {string[] | null} stock Those of its cards that are no secret; null to deal it by number.
   */
  hold(board, stock) {
    const { game, rules, deal, level } = board;
    const cards = stock ? { deal: "", deck: [] } : { deal: String(deal) };
    const entry =
      this.get(game) ??
      withBoard(this.#blank(game, { rules, level, ...cards }), board, stock ?? []);
    this.put(entry);
    return entry;
  }

  /** @param {string} game */
  makeCurrent(game) {
    const [old, entry] = [this.current, this.get(game)];
    if (old?.game === game || !entry) return;
    this.changeDevice({ current: game });
    this.put({ ...entry, replaced: false });
    if (old) this.put({ ...old, replaced: true });
  }

  /**
   * Learn whose device this is. Another player's games stay stored, unsent, in case they return.
   * @param {string} owner
   * @param {string[]} [merged] The owners who were merged into this one.
   */
  claim(owner, merged = []) {
    const former = this.device.owner;
    const isTaken = (/** @type {Entry} */ entry) => !entry.owner || merged.includes(entry.owner);
    const entries = [...this.#entries.values()];
    if (former === owner && !entries.some(isTaken)) return;
    if (former !== owner) this.changeDevice(former ? { owner, current: null } : { owner });
    for (const entry of entries) this.put(isTaken(entry) ? { ...entry, owner } : entry);
  }

  /**
   * The win streak as it will stand once the waiting games are synced.
   * @param {Rules} rules
   * @param {number} streak The server's.
   */
  streak(rules, streak) {
    return this.waiting.filter(canSync).reduce((wins, entry) => {
      // The game that it replaced has left storage unless it waits too, and may have been won since.
      const old = this.#entries.get(entry.replaces ?? "");
      const ended = old ? isAtStake({ ...old, replaced: false }) && old.rules : entry.endsStreak;
      const isBroken = !entry.known && ended === rules;
      return (isBroken ? 0 : wins) + Number(entry.rules === rules && entry.won && !entry.counted);
    }, streak);
  }

  /** @type {(game: string, deal: Deal) => Entry} */
  #blank(game, deal) {
    const last = [...this.#entries.values()].reduce((most, { order }) => Math.max(most, order), 0);
    return { ...UNTOUCHED, ...deal, game, owner: this.device.owner, order: last + 1 };
  }

  /** @param {string} key Its value, null if it has gone, or undefined if it is as it was. */
  #changed(key) {
    const value = this.#store.read(key);
    const text = JSON.stringify(value);
    if (text === (this.#seen.get(key) ?? "null")) return undefined;
    this.#seen.set(key, text);
    return value;
  }

  /** @type {(key: string, value: object | null) => boolean} */
  #write(key, value) {
    const isWritten = this.#store.write(key, value);
    this.#changed(key);
    return isWritten;
  }
}
