/** The game that this tab is on, and what the player does to it. No DOM, and nothing here waits. */

/**
 * @import { Store } from "../../lib/durable.js"
 * @import { Board, Step } from "../types.js"
 * @import { Deal, Entry } from "./entry.js"
 * @import { OutboxGame } from "./outbox-game.js"
 */
import { headOf, UNSEEN_MS } from "./entry.js";
import { Journal } from "./journal.js";
import { JournalGame } from "./journal-game.js";
import { Stopwatch } from "./stopwatch.js";

export class Session {
  /** @type {JournalGame | OutboxGame | null} */
  game = null;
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

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.journal = new Journal(store);
  }

  /** Changes with the position, so that a question can tell that it is out of date. */
  get stamp() {
    const { board } = this;
    const { game, line, moves, hole } = board ?? {};
    const { current } = this.journal;
    const atStake = current &&
      board?.kind === "ordinary" && [current.game, headOf(current).version];
    return [game, line, moves, hole?.handed_in, atStake].join();
  }

  /** @param {JournalGame | OutboxGame | null} game */
  show(game) {
    this.game = game;
    this.isAttached = false;
    this.clock.ms = game?.board.elapsed_ms ?? 0;
    this.#unseen.ms = 0;
    this.publish();
  }

  /** @param {Entry} entry */
  resume(entry) {
    this.show(new JournalGame(this.journal, entry));
  }

  /** @param {Deal} deal */
  deal(deal) {
    this.resume(this.journal.deal(deal));
  }

  /**
   * Make steps, which are shown at once and sent in their turn.
   * @param {Step[]} steps
   * @returns {string | null} why not, if one is refused
   */
  submit(...steps) {
    for (const step of steps) {
      const refused = this.game?.refusal(step);
      if (refused) return refused;
      this.game?.submit(step, this.clock.ms);
    }
    this.publish();
    return null;
  }

  /** @param {Board} board The server's, once the game has taken it in. */
  setClock(board) {
    if (board.game !== this.game?.id || !this.game.isSettled) return;
    const ms = board.timed === false ? Math.max(board.elapsed_ms, this.clock.ms) : board.elapsed_ms;
    this.clock.ms = ms;
    if (this.game instanceof JournalGame) this.game.note({ elapsed: ms });
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    this.isVisible = isVisible;
    if (!isVisible && this.game instanceof JournalGame) this.game.note({ elapsed: this.clock.ms });
    this.publish();
  }

  /** @param {string} key Another tab has changed it in storage. */
  onStored(key) {
    if (!this.journal.reread(key)) return;
    const { current } = this.journal;
    if (this.#wasCurrent && current && current.game !== this.game?.id) this.resume(current);
    else {
      const elapsed = this.game instanceof JournalGame ? this.game.entry.elapsed : 0;
      this.clock.ms = Math.max(this.clock.ms, elapsed);
      this.publish(false);
    }
  }

  publish(isOwn = true) {
    const board = this.game?.board ?? null;
    this.board = board;
    this.isOwnChange = isOwn;
    if (isOwn) this.#wasCurrent = !!board && board.game === this.journal.device.current;
    const isPlaying = board?.status === "playing" && board.version > 0 && !board.hole?.handed_in;
    this.clock.run(isPlaying && this.isVisible);
    this.#watchUnseen(isPlaying && this.isVisible && !this.isAttached);
    for (const listener of this.listeners) listener();
  }

  /** @param {boolean} isUnseen Thinking time that the server cannot count makes a game untimed. */
  #watchUnseen(isUnseen) {
    const { game } = this;
    this.#unseen.run(isUnseen);
    if (this.isAttached) this.#unseen.ms = 0;
    clearTimeout(this.#unseenTimer);
    if (!isUnseen || !(game instanceof JournalGame) || game.entry.offline) return;
    this.#unseenTimer = setTimeout(() => {
      game.note({ offline: true, elapsed: this.clock.ms });
      this.publish();
    }, UNSEEN_MS - this.#unseen.ms);
  }
}
