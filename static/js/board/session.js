/** The game that this tab is on: the server's board, and the commands on their way to it. No DOM. */

/**
 * @import { Connection, Frame } from "../net/socket.js"
 * @import { Board, Command, Queued, Start } from "./types.js"
 */
import { Socket } from "../net/socket.js";
import { Outbox } from "./outbox.js";
import { refusal } from "./rules.js";

const RETRY_MS = 1500;

/**
 * @typedef {object} Listeners
 * @property {(board: Board) => void} onOpen The game was opened, or opened again after a drop.
 * @property {(error: Frame) => void} onFailure It cannot be opened.
 * @property {(board: Board) => void} onChange
 * @property {(message: string) => void} onRefusal A command already shown was taken back.
 * @property {(frame: Frame) => void} onFrame Every push, and every reply about the game.
 * @property {(connection: Connection) => void} onConnection
 */

export class Session {
  /** @type {Board | null} What the player sees. */
  board = null;
  /** @type {Board | null} */
  #confirmed = null;
  #outbox = new Outbox("");
  /** When the confirmed board arrived, for its clock. */
  #confirmedAt = 0;
  #isOpen = false;
  #isSending = false;
  /** @type {(() => void)[]} */
  #awaitingCalm = [];
  #start;
  #listeners;

  /**
   * @param {Start} start
   * @param {Listeners} listeners
   */
  constructor(start, listeners) {
    this.#start = start;
    this.#listeners = listeners;
    this.socket = new Socket({
      onOpen: () => this.#open(),
      onPush: (frame) => this.#onPush(frame),
      onConnection: listeners.onConnection,
    });
    document.addEventListener("visibilitychange", () => this.refresh());
  }

  /** Whether a new deal or a hand-in is on its way, after which a move would make no sense. */
  get isLeaving() {
    return this.#outbox.commands.some(({ type }) => type === "new" || type === "hand_in");
  }

  get isSettled() {
    return this.#outbox.commands.length === 0;
  }

  get elapsedMs() {
    const { elapsed_ms = 0, running = false } = this.#confirmed ?? {};
    return elapsed_ms + (running ? performance.now() - this.#confirmedAt : 0);
  }

  /**
   * Show a command at once, and send it when its turn comes.
   * @param {Command} command
   * @returns {string | null} why not, if it is refused
   */
  submit(command) {
    if (!this.board || this.isLeaving) return "One moment: waiting for the server.";
    const refused = refusal(this.board, command);
    if (refused) return refused;
    this.#outbox.add(command);
    this.#sendNext();
    this.#publish();
    return null;
  }

  /**
   * Ask about the position once the waiting moves are confirmed.
   * @param {"hint" | "winnable"} type
   * @returns {Promise<Frame | null>} null if the game moved on before the answer came
   */
  async ask(type) {
    if (!this.isSettled) await new Promise((resolve) => this.#awaitingCalm.push(() => resolve(0)));
    const { game, version } = this.#confirmed ?? {};
    const reply = await this.socket.request(type, { game, version });
    const now = this.#confirmed;
    return this.isSettled && now?.game === game && now?.version === version ? reply : null;
  }

  /** Tell the server whether this tab is visible, which also fetches the board. */
  async refresh() {
    // During a new deal, this reply would put the socket back on the old game.
    if (!this.#isOpen || this.isLeaving) return;
    const fields = { game: this.#confirmed?.game, visible: !document.hidden };
    this.#offer((await this.socket.request("visible", fields, { resend: false })).board);
  }

  /** @returns {[string, object]} */
  #openingCommand() {
    const { kind, rules, date, game, round } = this.#start;
    if (kind === "current" || kind === "deal") return ["open", { rules }];
    if (this.#confirmed || kind === "game")
      return ["open", { game: this.#confirmed?.game ?? game }];
    return kind === "daily" ? ["daily", { rules, date }] : ["tee", { round }];
  }

  async #open() {
    this.#isOpen = false;
    const reply = await this.socket.request(...this.#openingCommand(), { resend: false });
    if (reply.code === "disconnected") return;
    if (reply.type !== "board") {
      if (reply.code === "rate_limited")
        setTimeout(() => this.#isOpen || this.#open(), RETRY_MS * 3);
      this.#listeners.onFailure(reply);
      return;
    }
    this.#isOpen = true;
    this.#adopt(reply.board);
    this.#listeners.onFrame(reply);
    this.board = this.#outbox.appliedTo(reply.board);
    this.#listeners.onOpen(this.board);
    if (document.hidden) this.refresh();
    this.#sendNext();
    this.#publish();
  }

  async #sendNext() {
    if (!this.#confirmed) return;
    const { game, version } = this.#confirmed;
    // Even if it cannot go yet: it must carry the version that the player was looking at.
    const command = this.#outbox.next(version);
    if (!command || !this.#isOpen || this.#isSending) return;
    this.#isSending = true;
    const options = { id: command.id, resend: false };
    const reply = await this.socket.request(command.type, { ...command, game }, options);
    const isThrottled = reply.code === "rate_limited" && command.type !== "new";
    if (isThrottled) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    this.#isSending = false;
    if (reply.code === "disconnected") this.#isOpen = false;
    else if (!isThrottled && this.#outbox.commands[0] === command) this.#settle(command, reply);
    this.#sendNext();
  }

  /**
   * @param {Queued} command
   * @param {Frame} reply
   */
  #settle(command, reply) {
    const { version = 0 } = command;
    const known = this.#confirmed?.version ?? 0;
    let problem = null;
    // A push may have overtaken this reply. A board older than the command means a restored server.
    const { board } = reply;
    const isNews = board && (board.version >= known || board.version < version);
    if (isNews || (board && command.type === "new")) this.#adopt(board);
    if (reply.type === "error") {
      this.#outbox.clear();
      problem =
        reply.code === "stale_version" ? "This game moved on in another tab." : reply.message;
      if (reply.code === "not_found") this.#open();
    } else if (command.type === "hand_in" && this.#confirmed?.hole) {
      this.#outbox.clear();
      this.#confirmed = { ...this.#confirmed, hole: { ...this.#confirmed.hole, handed_in: true } };
      this.refresh();
    } else if (this.#confirmed?.version === version + 1) {
      this.#outbox.confirmFirst();
      problem = this.#outbox.dropRefused(this.#confirmed);
    } else {
      this.#outbox.clear();
      if (document.hidden) this.refresh();
    }
    this.#listeners.onFrame(reply);
    this.#publish();
    if (problem) this.#listeners.onRefusal(problem);
  }

  /** @param {Frame} frame */
  #onPush(frame) {
    if (frame.type === "board") this.#offer(frame.board);
    if (frame.type === "replaced" && frame.game === this.#confirmed?.game) this.#open();
    this.#listeners.onFrame(frame);
  }

  /** @param {Board | undefined} board Taken unless it is old news. */
  #offer(board) {
    if (!board || board.game !== this.#confirmed?.game) return;
    if (board.version < this.#confirmed.version) return;
    this.#adopt(board);
    this.#publish();
  }

  /** @param {Board} board */
  #adopt(board) {
    if (board.game !== this.#confirmed?.game) {
      this.#outbox.clear();
      this.#outbox = new Outbox(board.game);
    }
    this.#confirmed = board;
    this.#confirmedAt = performance.now();
  }

  #publish() {
    if (!this.#confirmed) return;
    this.board = this.#outbox.appliedTo(this.#confirmed);
    this.#listeners.onChange(this.board);
    if (this.isSettled) for (const resume of this.#awaitingCalm.splice(0)) resume();
  }
}
