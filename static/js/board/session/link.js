/** Keeps the server in step with a session, one request at a time. */

/**
 * @import { Frame, Socket } from "../../net/socket.js"
 * @import { Board, Queued, Start } from "../types.js"
 * @import { Session } from "./session.js"
 */
import { gettext } from "../../lib/i18n.js";
import { disconnected, requestInZone } from "../../net/requests.js";
import { JournalGame } from "./journal-game.js";
import { leftOutboxes, sendLeftCommand } from "./outbox.js";
import { OutboxGame } from "./outbox-game.js";
import { PAUSE_MS, Sync } from "./sync.js";

/**
 * @typedef {object} Listeners
 * @property {(board: Board) => void} onOpen The game was opened, or opened again after a drop.
 * @property {(error: Frame) => void} onFailure It cannot be opened.
 * @property {(message: string) => void} onRefusal
 * @property {(frame: Frame) => void} onFrame Every push, and every reply about a game.
 */

const RETRY_MS = 1500;
const ONCE = { resend: false };

export class Link {
  /** Whether to open the server's current game, and not the one on the table. */
  #wantsCurrent;
  #isBusy = false;
  #hasFailed = false;
  #toldVisible = true;
  #outboxes;
  #sync;
  #start;
  #listeners;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Session} session
   * @param {Pick<Socket, "request" | "isOpen" | "connection">} socket
   * @param {Start} start
   * @param {Listeners} listeners
   */
  constructor(session, socket, start, listeners) {
    this.session = session;
    this.socket = socket;
    this.#start = start;
    this.#listeners = listeners;
    this.#wantsCurrent = start.kind === "current";
    this.#outboxes = leftOutboxes(session.store);
    this.#sync = new Sync(session.journal, socket);
    session.listeners.add(() => (session.isOwnChange ? this.#run() : this.#runAfter(RETRY_MS)));
  }

  /** Whether the server cannot be expected to confirm this game soon. */
  get isCutOff() {
    const { game } = this.session;
    const isHeld =
      !!game && !game.isSettled && game instanceof JournalGame && !this.#isDue(game.id);
    return !["online", "connecting"].includes(this.socket.connection) || isHeld || this.#hasFailed;
  }

  onOpen() {
    this.#sync.isIdentified = this.#hasFailed = false;
    this.session.isAttached = false;
    this.session.publish();
  }

  onConnection() {
    const { session } = this;
    if (!this.socket.isOpen && session.isAttached) {
      session.isAttached = false;
      const { current } = session.journal;
      this.#wantsCurrent = !!current && current.game === session.game?.id && !current.replaced;
    }
    session.publish();
  }

  /** @param {Frame} frame */
  onPush(frame) {
    const { session } = this;
    if (frame.type === "board") this.#offer(frame.board);
    if (frame.type === "replaced" && frame.game === session.game?.id) {
      this.#wantsCurrent = true;
      session.isAttached = false;
    }
    this.#listeners.onFrame(frame);
    session.publish();
  }

  /** @returns {Promise<boolean>} true once the server has every step, false if it is cut off */
  settled() {
    const { session } = this;
    return new Promise((resolve) => {
      const check = () => {
        if (!this.isCutOff && !(session.isAttached && session.game?.isSettled)) return;
        session.listeners.delete(check);
        resolve(!this.isCutOff);
      };
      session.listeners.add(check);
      check();
    });
  }

  /**
   * Ask about the position, once the server has it.
   * @param {"hint" | "winnable"} type
   * @returns {Promise<Frame | null>} null if the game moved on before the answer came
   */
  async ask(type) {
    const { session } = this;
    const { stamp } = session;
    const isThere = await this.settled();
    if (session.stamp !== stamp) return null;
    const { game, version } = session.board ?? {};
    const reply = isThere
      ? await this.socket.request(type, { game, version }, ONCE)
      : disconnected("");
    return session.stamp === stamp ? reply : null;
  }

  /** Fetch the board again, by telling the server whether this tab is visible. */
  refresh() {
    this.#toldVisible = !this.session.isVisible;
    this.#run();
  }

  async #run() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      for (let request = this.#next(); request; request = this.#next()) {
        const reply = await request;
        if (reply) this.#listeners.onFrame(reply);
        this.session.publish();
        if (reply?.code === "rate_limited") await new Promise((done) => setTimeout(done, RETRY_MS));
      }
    } finally {
      this.#isBusy = false;
    }
    if (Date.now() < this.#sync.pausedUntil) this.#runAfter(PAUSE_MS / 4);
  }

  /** @param {number} ms */
  #runAfter(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#run(), ms);
  }

  /** @param {string} id */
  #isDue(id) {
    return this.#sync.due.some(({ game }) => game === id);
  }

  /** @returns {Promise<Frame | null> | null} the most urgent request, sent, if there is one */
  #next() {
    const { game, isAttached, isVisible, journal } = this.session;
    if (!this.socket.isOpen) return null;
    if (this.#outboxes.length) return this.#sendLeft();
    const { due } = this.#sync;
    // The game on the table is opened first if the server has it, which restarts its clock.
    if (due.some((entry) => entry.game !== game?.id || !entry.known)) return this.#sendBatch();
    const isUnknown = game instanceof JournalGame && journal.get(game.id)?.known === false;
    if (!isAttached) return this.#hasFailed || isUnknown ? null : this.#open();
    const command = (game instanceof OutboxGame || due.length > 0) && game?.next();
    if (command) return this.#send(command);
    if (due.length) return this.#sendBatch();
    return isVisible === this.#toldVisible ? null : this.#tellVisible();
  }

  async #sendLeft() {
    const reply = await sendLeftCommand(...this.#outboxes[0], this.socket);
    if (!reply) this.#outboxes.shift();
    if (reply?.code === "stale_version") {
      this.#listeners.onRefusal(gettext("This game moved on in another tab."));
    }
    return reply;
  }

  async #sendBatch() {
    const reply = await this.#sync.sendBatch();
    if (reply.type === "error" && reply.code !== "disconnected")
      this.#listeners.onRefusal(reply.message);
    for (const { board } of reply.results ?? []) if (board) this.#offer(board);
    this.#leaveIfDropped();
    return reply;
  }

  /** The journal gives up a game that the server refused, or that is another player's. */
  #leaveIfDropped() {
    const { game, journal } = this.session;
    if (game instanceof JournalGame && !journal.get(game.id)) this.session.show(null);
  }

  /** @param {Queued} command */
  async #send(command) {
    const { game } = this.session;
    const options = { id: command.id, resend: false };
    const reply = await this.socket.request(command.type, { ...command, game: game?.id }, options);
    if (reply.code === "disconnected" || reply.code === "rate_limited") return reply;
    const problem = game?.settle(command, reply);
    if (reply.board) this.session.setClock(reply.board);
    if (reply.code === "not_found" && game instanceof OutboxGame) this.session.isAttached = false;
    if (command.type === "hand_in") this.refresh();
    if (problem) {
      this.session.publish();
      this.#listeners.onRefusal(problem);
    }
    return reply;
  }

  async #tellVisible() {
    const { game, isVisible } = this.session;
    this.#toldVisible = isVisible;
    const reply = await this.socket.request(
      "visible",
      { game: game?.id, visible: isVisible },
      ONCE,
    );
    if (reply.board) this.#offer(reply.board);
    return reply;
  }

  /** @param {Board} board */
  #offer(board) {
    if (board.game !== this.session.game?.id) return;
    this.session.game.offer(board);
    this.session.setClock(board);
  }

  async #open() {
    const { session } = this;
    const { game } = session;
    const { kind, rules, level, date, round, hole } = this.#start;
    const id = game?.id ?? this.#start.game;
    const asksCurrent = game
      ? this.#wantsCurrent && game.isSettled
      : ["current", "deal"].includes(kind);
    const reply = await (asksCurrent || id
      ? this.socket.request("open", asksCurrent ? { rules, level } : { game: id }, ONCE)
      : kind === "daily"
        ? requestInZone(this.socket, "daily", { rules, date }, ONCE)
        : this.socket.request("tee", { round, hole }, ONCE));
    this.#sync.identify(reply);
    if (reply.record) this.#listeners.onFrame(reply);
    if (session.game !== game || reply.code === "disconnected") return null;
    this.#leaveIfDropped();
    if (reply.type === "board") this.#attach(reply.board, asksCurrent);
    else if (reply.code === "not_found" && game instanceof JournalGame) {
      // It has expired. Steps made since bring it back.
      if (!game.isSettled) game.note({ known: false, replaces: null });
      else session.journal.drop(game.id);
      this.#leaveIfDropped();
    } else {
      this.#hasFailed = reply.code !== "rate_limited";
      this.#listeners.onFailure(reply);
      return reply;
    }
    return null;
  }

  /** @type {(board: Board, isCurrent: boolean) => void} */
  #attach(board, isCurrent) {
    const { session } = this;
    const { journal, store } = session;
    const isOther = board.game !== session.game?.id;
    // The player began on the game that was showing while the server was being asked.
    if (isOther && session.game?.isSettled === false) return;
    if (board.kind === "ordinary") {
      journal.hold(board);
      if (isCurrent || board.at_stake) journal.makeCurrent(board.game);
    }
    if (isOther) {
      const entry = board.kind === "ordinary" && journal.get(board.game);
      session.game = entry ? new JournalGame(journal, entry) : new OutboxGame(store, board);
      session.clock.ms = board.elapsed_ms;
    }
    session.game?.offer(board, true);
    session.setClock(board);
    session.isAttached = this.#toldVisible = true;
    this.#wantsCurrent = false;
    session.publish();
    this.#listeners.onOpen(board);
  }
}
