/** Keeps the server in step with the journal, one request at a time. */

/**
 * @import { ErrorReply } from "../../net/protocol.js"
 * @import { Frame, Socket } from "../../net/socket.js"
 * @import { Mode } from "../mode.js"
 * @import { Board, BoardView, Start } from "../types.js"
 * @import { Entry, State } from "./entry.js"
 * @import { Session } from "./session.js"
 */
import { DRAW, REDO, RESTART, splitSteps, UNDO } from "../../engine/position.js";
import { gettext } from "../../lib/i18n.js";
import { disconnected } from "../../net/requests.js";
import { loadMode } from "../mode.js";
import { canSync, isTimely, positionAfter, rebased, withBoard } from "./entry.js";
import { oldOutboxes, sendOldCommand } from "./old-outboxes.js";
import { PAUSE_MS, Sync } from "./sync.js";

/**
 * @typedef {object} Listeners
 * @property {() => void} onOpen The game was opened, or opened again after a drop.
 * @property {(error: ErrorReply) => void} onFailure It cannot be opened.
 * @property {(message: string) => void} onRefusal
 * @property {(frame: Frame) => void} onFrame Every push, and every reply about a game.
 */

const RETRY_MS = 1500;
/** With more steps than this waiting, one `sync` catches up sooner than a command for each. */
const LONGEST_QUEUE = 3;
const MOVED_ON = gettext("This game moved on in another tab.");
/** @type {Record<string, "draw" | "undo" | "redo" | "restart">} */
const COMMANDS = { [DRAW]: "draw", [UNDO]: "undo", [REDO]: "redo", [RESTART]: "restart" };

export class Link {
  /** Whether to open the server's current game, and not the one on the table. */
  #wantsCurrent;
  #isBusy = false;
  #hasFailed = false;
  #toldVisible = true;
  /** @type {State | null} The game on the table as the server last gave it. */
  #confirmed = null;
  #stepSentAt = 0;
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
    this.#outboxes = oldOutboxes(session.store);
    this.#sync = new Sync(session.journal, socket);
    session.listeners.add(() => (session.isOwnChange ? this.#run() : this.#runAfter(RETRY_MS)));
  }

  /** Whether the server cannot be expected to confirm this game soon. */
  get isCutOff() {
    const { entry, isSettled } = this.session;
    const isHeld = !!entry && !isSettled && !this.#sync.isDue(entry);
    return !["online", "connecting"].includes(this.socket.connection) || isHeld || this.#hasFailed;
  }

  onOpen() {
    this.#sync.onOpen();
    this.#hasFailed = this.session.isAttached = false;
    this.session.publish();
  }

  onConnection() {
    const { session } = this;
    if (!this.socket.isOpen && session.isAttached) {
      session.isAttached = false;
      const { current, onTable } = session.journal;
      this.#wantsCurrent = current?.game === onTable && !current.replaced;
    }
    session.publish();
  }

  /** @param {Frame} frame */
  onPush(frame) {
    const { session } = this;
    if (frame.type === "board") this.#takeBoard(frame.board);
    if (frame.type === "replaced" && frame.game === session.journal.onTable) {
      this.#wantsCurrent = true;
      session.isAttached = false;
    }
    this.#publish(frame);
  }

  /** @returns {Promise<boolean>} true once the server has every step, false if it is cut off */
  settled() {
    const { session } = this;
    return new Promise((resolve) => {
      const check = () => {
        if (!this.isCutOff && !(session.isAttached && session.isSettled)) return;
        session.listeners.delete(check);
        resolve(!this.isCutOff);
      };
      session.listeners.add(check);
      check();
    });
  }

  /**
   * Ask about a board, once the server has it.
   * @param {"hint" | "winnable"} type
   * @param {Board} board
   * @returns {Promise<Frame | null>} null if the table has left that board, before or after asking
   */
  async ask(type, { game, version }) {
    const isShown = () => this.session.shows({ game, version });
    const isThere = isShown() && (await this.settled());
    if (!isShown()) return null;
    const reply = await (isThere ? this.socket.request(type, { game, version }) : disconnected(""));
    return isShown() ? reply : null;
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
        this.#publish(reply);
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

  /** @param {Frame | null} frame */
  #publish(frame) {
    if (frame) this.#listeners.onFrame(frame);
    this.session.publish();
  }

  /**
   * @param {string | null} reason Told after the table is painted, which would clear it.
   * @param {string} [game] The one that it is about. It is not told beside another.
   */
  #refuse(reason, game) {
    this.session.publish();
    const shown = this.session.board?.game;
    if (reason && (!game || !shown || shown === game)) this.#listeners.onRefusal(reason);
  }

  /** @returns {Promise<Frame | null> | null} the most urgent request, sent, if there is one */
  #next() {
    const { entry, isAttached, isVisible, journal } = this.session;
    const sync = this.#sync;
    if (!this.socket.isOpen) return null;
    if (this.#outboxes.length) return this.#sendOld();
    if (!sync.isIdentified && journal.holdsUnsent) return sync.identify();
    const due = journal.waiting.filter((each) => sync.isDue(each));
    // The game on the table is opened before its steps are sent, which restarts its clock.
    const backlog = due.filter(({ game, known }) => game !== entry?.game || !known);
    if (backlog.some(canSync)) return this.#sendBatch();
    if (!isAttached) {
      // A step puts the socket on its game, so those of other games cannot go later.
      if (backlog.length) return this.#sendStep(backlog[0]);
      return this.#hasFailed || entry?.known === false ? null : this.#open();
    }
    if (entry && due.includes(entry)) {
      return canSync(entry) && !this.#canGoLive(entry) ? this.#sendBatch() : this.#sendStep(entry);
    }
    sync.tellIfCaughtUp();
    return isVisible === this.#toldVisible ? null : this.#tellVisible(journal.onTable);
  }

  /** @param {Entry} entry Whether its next step is better sent by itself than in a `sync`. */
  #canGoLive(entry) {
    const { version, line, moves } = this.#confirmed ?? {};
    const count = splitSteps(entry.steps).length;
    const isInStep = version === entry.version && line === entry.line && moves === entry.moves;
    const isLate = entry.timed && !isTimely(entry, Date.now());
    return isInStep && count > 0 && count <= LONGEST_QUEUE && !isLate;
  }

  async #sendOld() {
    const reply = await sendOldCommand(...this.#outboxes[0], this.socket);
    if (!reply) this.#outboxes.shift();
    if (reply?.code === "stale_version") this.#refuse(MOVED_ON);
    return reply;
  }

  async #sendBatch() {
    const reply = await this.#sync.sendBatch();
    if (reply.type === "error" && reply.code !== "disconnected") this.#refuse(reply.message);
    for (const { board } of reply.type === "synced" ? reply.results : []) {
      if (board?.game === this.session.journal.onTable) this.#takeBoard(board);
    }
    return reply;
  }

  /** @param {Entry} entry Its first step is sent or, with none left, the command that closes it. */
  async #sendStep(entry) {
    const { journal } = this.session;
    const { game, version, steps, closing } = entry;
    const isClosing = closing && !steps;
    this.#stepSentAt = Date.now();
    let reply = await (isClosing
      ? this.socket.request(closing.type, { game, version: closing.version }, { id: closing.id })
      : this.#requestStep(entry));
    // The reply to a closing command has no board.
    if (isClosing && reply.type !== "error") reply = await this.#tellVisible(game);
    if (reply.code === "disconnected" || reply.code === "rate_limited") return reply;
    // A board older than the step means that the server was restored from a backup.
    if (reply.board) this.#takeBoard(reply.board, !canSync(entry) && reply.board.version < version);
    const held = journal.get(game);
    if (isClosing && held) journal.put({ ...held, closing: undefined });
    if (reply.type === "error" && held) this.#takeRefusal(entry, reply);
    return reply;
  }

  /** @param {Entry} entry */
  #requestStep(entry) {
    const { game, version } = entry;
    const [step] = splitSteps(entry.steps);
    if (step in COMMANDS) return this.socket.request(COMMANDS[step], { game, version });
    const card = positionAfter(entry, "").columns[Number(step)]?.at(-1);
    if (card) return this.socket.request("play", { game, version, card });
    return this.socket.request("rewind", { game, version, moves: Number(step.slice(1, -1)) });
  }

  /** @type {(sent: Entry, error: ErrorReply) => void} */
  #takeRefusal(sent, { code, message }) {
    const { session } = this;
    const held = session.journal.get(sent.game);
    if (canSync(sent)) {
      // The step stays in the journal, and `sync` settles what became of it.
      this.#confirmed = null;
      if (code === "internal") this.#refuse(message);
    } else if (code === "stale_version") {
      // The error's board has settled the steps. Another tab may have sent the same ones.
      if (!sent.steps) this.#refuse(MOVED_ON, sent.game);
    } else if (held) {
      session.journal.put({ ...held, steps: "", closing: undefined, won: held.counted });
      this.#refuse(message, sent.game);
      if (code === "not_found") session.isAttached = false;
    }
  }

  /** @param {string} game */
  async #tellVisible(game) {
    const visible = this.session.isVisible;
    this.#toldVisible = visible;
    const reply = await this.socket.request("visible", { game, visible });
    if (reply.board) this.#takeBoard(reply.board);
    return reply;
  }

  /**
   * Bring a game's entry up to the server's board. A board never touches another game.
   * @param {BoardView} board
   * @param {boolean} [isTruth] Even if it is older than the entry.
   */
  #takeBoard(board, isTruth = false) {
    const { session } = this;
    const entry = session.journal.get(board.game);
    if (!entry || (board.version < entry.version && !isTruth)) return;
    const isOnTable = board.game === session.journal.onTable;
    if (isOnTable) this.#confirmed = board;
    const rest = entry.steps ? rebased(entry, board) : entry;
    // Where the lines have parted, `sync` keeps both. Without it, the server's line stands.
    if (!rest && canSync(entry)) return;
    const since =
      board.version > entry.version ? Math.max(entry.since, this.#stepSentAt) : entry.since;
    const kept = rest ?? { ...entry, steps: "", closing: undefined };
    const next = withBoard({ ...kept, since }, board);
    session.journal.put(next);
    session.setClock(board);
    const [illegal] = splitSteps(kept.steps.slice(next.steps.length));
    if (!rest) this.#refuse(MOVED_ON, board.game);
    else if (illegal && isOnTable) this.#refuse(session.refusal(illegal));
  }

  async #open() {
    const { session } = this;
    const { entry, journal, isSettled } = session;
    const { onTable } = journal;
    const game = entry ? entry.game : this.#start.game;
    const isByAddress = entry ? this.#wantsCurrent && isSettled : !game;
    const reply = await (isByAddress
      ? session.mode.open(this.socket, this.#start)
      : this.socket.request("open", { game }));
    this.#sync.takeOwner(reply.record);
    if (reply.record) this.#listeners.onFrame(reply);
    const mode = reply.type === "board" && (await loadMode(reply.board.kind));
    if (journal.onTable !== onTable || reply.code === "disconnected") return null;
    if (mode) this.#attach(reply.board, mode, isByAddress, entry);
    else if (reply.code === "not_found" && entry && canSync(entry)) {
      // The game has expired. Steps made since bring it back.
      const held = session.entry;
      if (held && !session.isSettled) journal.put({ ...held, known: false, replaces: null });
      else if (held) journal.drop(held.game);
    } else if (reply.type === "error") {
      this.#hasFailed = reply.code !== "rate_limited";
      this.#listeners.onFailure(reply);
      return reply;
    }
    return null;
  }

  /** @type {(board: BoardView, mode: Mode, isCurrent: boolean, askedFrom?: Entry) => void} */
  #attach(board, mode, isCurrent, askedFrom) {
    const { session } = this;
    const { journal } = session;
    const isOther = board.game !== session.entry?.game;
    // The player began on the game that was showing while the server was being asked.
    if (isOther && !session.isSettled) return;
    const entry = journal.hold(board, mode.isDealtHere ? null : mode.stock(board));
    if (mode.isDealtHere && (isCurrent || board.at_stake)) journal.makeCurrent(board.game);
    if (isOther) session.take({ ...entry, elapsed: board.elapsed_ms }, mode);
    // Another tab may have moved while this board was on its way. If the board was behind even
    // before that, the server has been restored from a backup.
    this.#takeBoard(board, askedFrom?.game !== board.game || board.version < askedFrom.version);
    session.isAttached = this.#toldVisible = true;
    this.#wantsCurrent = false;
    session.publish();
    this.#listeners.onOpen();
  }
}
