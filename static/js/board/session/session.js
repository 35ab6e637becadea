/** The game that this tab is on, and what the player does to it. No DOM, and nothing here waits. */

/**
 * @import { Store } from "../../lib/durable.js"
 * @import { Mode } from "../mode.js"
 * @import { Board, BoardView, Step } from "../types.js"
 * @import { Deal, Entry } from "./entry.js"
 */
import { newId } from "../../lib/ids.js";
import { ORDINARY } from "../mode.js";
import { faultText } from "../words.js";
import { boardOf, canSync, headOf, isWaiting, UNSEEN_MS, withStep } from "./entry.js";
import { Journal } from "./journal.js";
import { Stopwatch } from "./stopwatch.js";

export class Session {
  /** @type {Board | null} What the player sees. */
  board = null;
  /** Whether the socket is on this game, so that the server's clock is running for it. */
  isAttached = false;
  isVisible = true;
  /** False if another tab made the last change, and so is the one to send it. */
  isOwnChange = true;
  clock = new Stopwatch();
  /** @type {Set<() => void>} Called after every change. */
  listeners = new Set();
  /** How long the clock has run since the server last saw this game. */
  #unseen = new Stopwatch();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #unseenTimer;
  #wasCurrent = false;

  /**
   * @param {Store} store
   * @param {Mode} mode That of the game on the table, and until then the address's.
   */
  constructor(store, mode) {
    this.store = store;
    this.mode = mode;
    this.journal = new Journal(store);
  }

  /** The game on the table, unless the journal has given it up. */
  get entry() {
    return this.journal.get(this.journal.onTable);
  }

  /** Whether the game on the table is the one that a new deal would replace. */
  get isOnCurrent() {
    return this.journal.onTable === this.journal.device.current;
  }

  /** Whether the server has heard all that there is to tell of this game. */
  get isSettled() {
    const { entry } = this;
    return !entry || !isWaiting(entry);
  }

  /** Whether the server has said that the cards lie as they do here. */
  get isConfirmed() {
    const { entry } = this;
    return !!entry?.known && !entry.steps;
  }

  /** Changes with the position, so that a question can tell that it is out of date. */
  get stamp() {
    const { game, line, moves, closed } = this.board ?? {};
    const current = this.mode.isDealtHere && this.journal.current;
    return [game, line, moves, closed, current && [current.game, headOf(current).version]].join();
  }

  /** @param {Pick<Board, "game" | "version">} board Whether the table still shows it. */
  shows({ game, version }) {
    return this.board?.game === game && this.board.version === version;
  }

  /**
   * Put a game on the table. Call `publish` next.
   * @param {Entry} entry
   * @param {Mode} mode
   */
  take(entry, mode) {
    this.journal.onTable = entry.game;
    this.mode = mode;
    this.isAttached = false;
    this.clock.ms = entry.elapsed;
    this.#unseen.ms = 0;
  }

  /** @type {(entry: Entry, mode?: Mode) => void} */
  resume(entry, mode = ORDINARY) {
    this.take(entry, mode);
    this.publish();
  }

  /** @param {Deal} deal */
  deal(deal) {
    this.resume(this.journal.deal(deal));
  }

  /** @param {Step} step Why it cannot be made, or null. */
  refusal(step) {
    this.#readBoard();
    const { board } = this;
    return board && (this.mode.refusal(board, step) ?? faultText(board, step));
  }

  /**
   * Make steps, which are shown at once and sent in their turn.
   * @param {Step[]} steps
   * @returns {string | null} why not, if one is refused
   */
  submit(...steps) {
    const { journal } = this;
    let refused = null;
    // Stopped until `publish`, so that a game's last step has the very time that the table shows.
    this.clock.run(false);
    for (const step of steps) {
      refused = this.refusal(step);
      const { entry } = this;
      if (refused || !entry) break;
      journal.set(withStep(entry, step, this.clock.ms, Date.now()));
    }
    // Listeners first, so that the card is on its way before storage is written.
    this.publish();
    if (!journal.save(journal.onTable)) this.publish();
    return refused;
  }

  /** @param {"hand_in"} type The command that ends the game, to send after its steps. */
  close(type) {
    const { version = 0 } = this.board ?? {};
    this.#change({ closing: { type, id: newId(), version } });
    this.publish();
  }

  /** @param {BoardView} board The server's, once the journal has taken it in. */
  setClock({ game, timed, elapsed_ms }) {
    if (game !== this.journal.onTable || !this.isSettled) return;
    const elapsed = timed ? elapsed_ms : Math.max(elapsed_ms, this.clock.ms);
    this.clock.ms = elapsed;
    this.#change({ elapsed });
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    this.isVisible = isVisible;
    if (!isVisible) this.#change({ elapsed: this.clock.ms });
    this.publish();
  }

  /** @param {string} key Another tab has changed it in storage. */
  onStored(key) {
    if (!this.journal.reread(key)) return;
    const { current, onTable } = this.journal;
    if (this.#wasCurrent && current && current.game !== onTable) return this.resume(current);
    const { elapsed = 0 } = this.#readBoard() ?? {};
    // The tab in which a game ended has its time.
    const isOver = this.board?.status !== "playing";
    this.clock.run(false);
    this.clock.ms = isOver ? elapsed : Math.max(this.clock.ms, elapsed);
    this.publish(false);
  }

  publish(isOwn = true) {
    const entry = this.#readBoard();
    const { board } = this;
    this.isAttached &&= !!board;
    this.isOwnChange = isOwn;
    if (isOwn) this.#wasCurrent = !!board && board.game === this.journal.device.current;
    const isRunning =
      this.isVisible && board?.status === "playing" && board.version > 0 && !board.closed;
    this.clock.run(isRunning);
    this.#watchUnseen(isRunning && !this.isAttached && !!entry && canSync(entry) && !entry.offline);
    for (const listener of this.listeners) listener();
  }

  /** Bring `board` up to date with the journal, and return its entry. */
  #readBoard() {
    const { entry } = this;
    this.board = entry ? boardOf(entry) : null;
    if (this.board) this.board.closed = this.mode.isClosed(this.board);
    return entry;
  }

  /** @param {Partial<Entry>} changes */
  #change(changes) {
    const { entry } = this;
    if (entry) this.journal.put({ ...entry, ...changes });
  }

  /** @param {boolean} isUnseen Thinking time that the server cannot count makes a game untimed. */
  #watchUnseen(isUnseen) {
    this.#unseen.run(isUnseen);
    if (this.isAttached) this.#unseen.ms = 0;
    clearTimeout(this.#unseenTimer);
    if (!isUnseen) return;
    this.#unseenTimer = setTimeout(() => {
      this.#change({ offline: true, elapsed: this.clock.ms });
      this.publish();
    }, UNSEEN_MS - this.#unseen.ms);
  }
}
