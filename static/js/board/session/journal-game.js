/** An ordinary game on the table. Its cards are known, so it needs the server for nothing. */

/**
 * @import { Frame } from "../../net/socket.js"
 * @import { Board, Queued, Step } from "../types.js"
 * @import { Entry } from "./entry.js"
 * @import { Journal } from "./journal.js"
 */
import { splitSteps } from "../../engine/position.js";
import { newId } from "../../lib/ids.js";
import { faultText } from "../words.js";
import { commandOf } from "./commands.js";
import {
  headOf,
  isAtStake,
  isTimely,
  needsSync,
  positionAfter,
  positionOf,
  rebased,
  withBoard,
  withStep,
} from "./entry.js";

/** With more steps than this waiting, one `sync` catches up sooner than a command for each. */
const LONGEST_QUEUE = 3;

export class JournalGame {
  #journal;
  #entry;
  /** @type {Board | null} The server's last word. A live move is sent only from this state. */
  #confirmed = null;
  #sentAt = 0;

  /**
   * @param {Journal} journal
   * @param {Entry} entry
   */
  constructor(journal, entry) {
    this.id = journal.onTable = entry.game;
    this.#journal = journal;
    this.#entry = entry;
  }

  get entry() {
    this.#entry = this.#journal.get(this.id) ?? this.#entry;
    return this.#entry;
  }

  get isSettled() {
    return !needsSync(this.entry);
  }

  /** Whether the server has said that the game stands as it does here. */
  get isConfirmed() {
    return this.entry.known && !this.entry.steps;
  }

  /** @returns {Board} */
  get board() {
    const { entry } = this;
    return {
      ...positionOf(entry),
      game: this.id,
      version: headOf(entry).version,
      kind: "ordinary",
      deal: entry.deal,
      level: entry.level,
      elapsed_ms: entry.elapsed,
      timed: entry.timed && !entry.offline,
      won_before: entry.won,
      at_stake: isAtStake(entry),
      sealed: false,
      daily: null,
      hole: null,
    };
  }

  /** @param {Step} step */
  refusal(step) {
    return faultText(positionOf(this.entry), step);
  }

  /** @type {(step: Step, elapsed: number) => void} */
  submit(step, elapsed) {
    this.#journal.put(withStep({ ...this.entry, elapsed }, step, Date.now()));
  }

  /** @param {Partial<Entry>} changes */
  note(changes) {
    if (this.#journal.get(this.id)) this.#journal.put({ ...this.entry, ...changes });
  }

  /** @returns {Queued | undefined} the next step as a live command, if it can go as one */
  next() {
    const { entry } = this;
    const steps = splitSteps(entry.steps);
    const { version, line, moves } = this.#confirmed ?? {};
    if (version !== entry.version || line !== entry.line || moves !== entry.moves) return;
    if (!steps.length || steps.length > LONGEST_QUEUE) return;
    if (entry.timed && !isTimely(entry, Date.now())) return;
    this.#sentAt = Date.now();
    return { ...commandOf(positionAfter(entry, ""), steps[0]), id: newId(), version };
  }

  /** @type {(command: Queued, reply: Frame) => string | null} */
  settle(_command, reply) {
    if (reply.board) this.offer(reply.board);
    // The step stays in the journal, and `sync` settles what became of it.
    if (reply.type === "error") this.#confirmed = null;
    return reply.code === "internal" ? reply.message : null;
  }

  /**
   * @param {Board} board
   * @param {boolean} [isOpening] Then even an older board is the truth: the server was restored.
   */
  offer(board, isOpening = false) {
    const { entry } = this;
    if (board.version < entry.version && !isOpening) return;
    this.#confirmed = board;
    const rest = entry.steps ? rebased(entry, board) : entry;
    if (!rest) return;
    const since = rest.version > entry.version ? Math.max(entry.since, this.#sentAt) : entry.since;
    this.#journal.put(withBoard({ ...rest, since }, board));
  }
}
