/** A daily, a hole or a practice copy on the table. Only the server can turn a stock card over. */

/**
 * @import { Store } from "../../lib/durable.js"
 * @import { Frame } from "../../net/socket.js"
 * @import { Board, Command, Queued, Step } from "../types.js"
 */
import { after, DRAW, takesBackDraw } from "../../engine/position.js";
import { gettext } from "../../lib/i18n.js";
import { newId } from "../../lib/ids.js";
import { faultText } from "../words.js";
import { commandOf, HAND_IN, stepOf } from "./commands.js";
import { OUTBOX } from "./outbox.js";

export class OutboxGame {
  /** @type {Queued[]} Oldest first. Only the first has a version. */
  #commands = [];
  /** @type {(string | null)[]} The stock's cards that have been seen, in case of an undo. */
  #drawn = [];
  #confirmed;
  #store;
  #key;

  /**
   * @param {Store} store
   * @param {Board} board
   */
  constructor(store, board) {
    this.id = board.game;
    this.#store = store;
    // A key for each page, so that two tabs cannot mix their commands.
    this.#key = `${OUTBOX}${board.game}.${newId()}`;
    this.#confirmed = this.#withStock(board);
  }

  get isSettled() {
    return this.#commands.length === 0;
  }

  get isConfirmed() {
    return this.#commands.every(({ type }) => type === HAND_IN);
  }

  /** The confirmed board, with the waiting commands made. */
  get board() {
    const confirmed = this.#confirmed;
    return this.#commands
      .filter(({ version = confirmed.version }) => version >= confirmed.version)
      .reduce(
        (board, command) => (refusalOf(board, command) ? board : made(board, command)),
        confirmed,
      );
  }

  /** @param {Step} step */
  refusal(step) {
    const { board } = this;
    if (this.#commands.some(({ type }) => type === HAND_IN)) return gettext("Handing in…");
    const isBlind = step === DRAW && board.sealed && board.pile.includes(null);
    if (isBlind) return gettext("The card you drew has to turn over first.");
    return stepRefusal(board, step);
  }

  /** @param {Step} step Or HAND_IN. */
  submit(step) {
    const command = step === HAND_IN ? { type: HAND_IN } : commandOf(this.board, step);
    this.#keep([...this.#commands, { ...command, id: newId() }]);
  }

  /** @returns {Queued | undefined} */
  next() {
    return this.#commands[0];
  }

  /** @type {(command: Queued, reply: Frame) => string | null} Why a command was taken back. */
  settle({ type, version = 0 }, reply) {
    // A board older than the command means a restored server.
    if (reply.board) this.offer(reply.board, reply.board.version < version);
    const { hole } = this.#confirmed;
    if (reply.type === "error") {
      this.#keep([]);
      const isStale = reply.code === "stale_version";
      return isStale ? gettext("This game moved on in another tab.") : reply.message;
    }
    if (type === HAND_IN && hole) {
      this.#confirmed = { ...this.#confirmed, hole: { ...hole, handed_in: true } };
    } else if (this.#confirmed.version === version + 1) return this.#dropRefused();
    this.#keep([]);
    return null;
  }

  /** @type {(board: Board, isOpening?: boolean) => void} */
  offer(board, isOpening = false) {
    if (isOpening || board.version >= this.#confirmed.version)
      this.#confirmed = this.#withStock(board);
  }

  /** @type {(board: Board) => Board} */
  #withStock(board) {
    const drawn = board.pile.filter((_, place) => board.line[place - 1] === DRAW);
    if (drawn.length > this.#drawn.length) this.#drawn = drawn;
    const face = (/** @type {number} */ at) => this.#drawn[drawn.length + at] ?? null;
    return { ...board, upcoming: Array.from({ length: board.stock }, (_, at) => face(at)) };
  }

  /**
   * Drop the confirmed command, and the plays that a drawn card's face has shown to be illegal.
   * Later undos and redos go too, since they would now take back or repeat a different move.
   */
  #dropRefused() {
    let board = this.#confirmed;
    /** @type {string | null} */
    let reason = null;
    const kept = this.#commands.slice(1).filter((command) => {
      const refused = refusalOf(board, command);
      reason ??= refused;
      if (refused || (reason && ["undo", "redo"].includes(command.type))) return false;
      board = made(board, command);
      return true;
    });
    this.#keep(kept);
    return reason;
  }

  /** @param {Queued[]} commands */
  #keep(commands) {
    // It carries the version that the player was looking at, however often it is sent.
    if (commands.length) commands[0].version ??= this.#confirmed.version;
    this.#commands = commands;
    this.#store.write(this.#key, commands.length ? { commands } : null);
  }
}

/** @type {(board: Board, step: Step) => string | null} */
function stepRefusal(board, step) {
  if (board.hole?.handed_in) return gettext("This hole has been handed in.");
  if (step === HAND_IN) return null;
  const isFinal = board.hole && takesBackDraw(board, step);
  return faultText(board, step) ?? (isFinal ? gettext("In a round, a draw is final.") : null);
}

/** @type {(board: Board, command: Command) => string | null} */
function refusalOf(board, command) {
  const step = command.type === HAND_IN ? HAND_IN : stepOf(board, command);
  return step === "-1" ? gettext("That card is still covered.") : stepRefusal(board, step);
}

/** @type {(board: Board, command: Command) => Board} */
const made = (board, command) =>
  command.type === HAND_IN
    ? board
    : { ...after(board, stepOf(board, command)), version: board.version + 1 };
