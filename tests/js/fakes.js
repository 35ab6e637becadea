/** Stand-ins for storage and the server. tests/browser plays against the real ones. */

import { loadMode, ORDINARY } from "../../static/js/board/mode.js";
import { kindOf } from "../../static/js/board/session/entry.js";
import { Link } from "../../static/js/board/session/link.js";
import { Session } from "../../static/js/board/session/session.js";
import { numberedDeck } from "../../static/js/engine/deals.js";
import { after, replayed, splitSteps } from "../../static/js/engine/position.js";
import { newId } from "../../static/js/lib/ids.js";

/** Let every reply that is on its way arrive. */
export const settle = () => new Promise(setImmediate);

/** For Classic deal 2. */
export const WINNING_LINE = "2d110d533d6325d4d0d0d5664214d104d6dd5306dd534dd212";
const STEPS = { draw: "d", undo: "u", redo: "r", restart: "(0)" };

export const MODES = { ordinary: ORDINARY };
for (const kind of ["practice", "daily", "hole"]) MODES[kind] = await loadMode(kind);

/** The fields that each kind of game adds to a board. */
const VIEWS = {
  ordinary: (_position, { deal }) => ({ deal }),
  practice: ({ upcoming }, { deal }) => ({ deal, practice: { stock: upcoming } }),
  daily: () => ({
    sealed: true,
    daily: { date: "2030-06-12", par: 500, perfect: 700, ranked: true, clean: true, share: "Mine" },
  }),
  hole: (_position, { closedBy }) => ({
    sealed: !closedBy,
    hole: { round: "abc", number: 1, holes: 3, handed_in: !!closedBy },
  }),
};

export class Store {
  values = new Map();
  isBlocked = false;
  keys = (prefix) => [...this.values.keys()].filter((key) => key.startsWith(prefix));
  read = (key) => JSON.parse(this.values.get(key) ?? "null");
  write(key, value) {
    if (this.isBlocked) return false;
    if (value) this.values.set(key, JSON.stringify(value));
    else this.values.delete(key);
    return true;
  }
}

/** Keeps every state of every game, so that a test can see a step lost or made twice. */
export class Server {
  owner = "ann";
  formerOwners = [];
  games = new Map();
  current = null;
  received = [];
  /** Results to give for games, in place of storing them. */
  verdicts = new Map();

  steps = (game) => this.games.get(game)?.steps.join("");

  board(game) {
    const stored = this.games.get(game);
    const { states, kind, timed } = stored;
    const { upcoming, ...shown } = states.at(-1);
    const version = states.length - 1;
    const won_before = states.some(({ status }) => status === "won");
    const at_stake = version > 0 && !won_before && game === this.current;
    const facts = { game, version, kind, timed, won_before, at_stake, elapsed_ms: 0 };
    return { ...shown, ...facts, level: null, ...VIEWS[kind](states.at(-1), stored) };
  }

  deal(game, deal, rules = "classic", kind = "ordinary") {
    const states = [replayed(numberedDeck(deal), rules, "", 0)];
    this.games.set(game, { kind, deal, states, steps: [], timed: true });
    if (kind === "ordinary") this.current = game;
  }

  step(game, step) {
    const { states, steps } = this.games.get(game);
    states.push(after(states.at(-1), step));
    steps.push(step);
  }

  answer(type, fields) {
    this.received.push({ type, ...fields });
    if (this.received.length > 1000) throw new Error(`An endless loop of ${type}`);
    const record = { owner: this.owner };
    if (type === "ping")
      return { type: "pong", owner: this.owner, former_owners: this.formerOwners };
    if (type === "sync") {
      if (fields.games.some(({ game }) => this.verdicts.get(game) === "internal")) {
        return { type: "error", code: "internal", message: "Broken." };
      }
      return { type: "synced", results: fields.games.map((entry) => this.#sync(entry)), record };
    }
    if (type === "open" && !fields.game && !this.current) this.deal("first", "2");
    const game = fields.game ?? this.current;
    if (!this.games.has(game)) return { type: "error", code: "not_found", message: "Gone." };
    const board = this.board(game);
    if (type === "open" || type === "visible") return { type: "board", board, record };
    if (fields.version !== board.version) return { type: "error", code: "stale_version", board };
    if (this.verdicts.get(game) === "not_allowed")
      return { type: "error", code: "not_allowed", message: "No.", board };
    if (type === "hand_in") {
      const stored = this.games.get(game);
      stored.closedBy ??= fields.id;
      if (stored.closedBy === fields.id) return { type: "scorecard" };
      return { type: "error", code: "not_allowed", message: "Handed in." };
    }
    const column = board.columns.findIndex((cards) => cards.at(-1) === fields.card);
    this.step(game, STEPS[type] ?? (type === "play" ? String(column) : `(${fields.moves})`));
    return { type: "board", board: this.board(game) };
  }

  #sync({ game, deal, rules, version, steps, timed }) {
    if (this.verdicts.has(game)) return { game, outcome: this.verdicts.get(game), message: "No." };
    if (!this.games.has(game)) this.deal(game, deal, rules);
    const stored = this.games.get(game);
    const [theirs, ours] = [splitSteps(steps), stored.steps.slice(version)];
    if (ours.some((step, at) => at < theirs.length && step !== theirs[at])) {
      return { game, outcome: "forked", copy: "copy", board: this.board(game) };
    }
    for (const step of theirs.slice(ours.length)) this.step(game, step);
    stored.timed &&= timed;
    const outcome = ours.length > theirs.length ? "overtaken" : "stored";
    return { game, outcome, board: this.board(game) };
  }
}

/** A page with the real session, on a socket that the test opens and cuts. */
export class Tab {
  refusals = [];
  losesNextReply = false;
  socket = {
    isOpen: false,
    connection: "offline",
    request: async (type, fields, { id = newId() } = {}) => {
      const lost = { type: "error", code: "disconnected" };
      if (!this.socket.isOpen) return lost;
      const frame = JSON.stringify({ ...fields, type, id });
      if (frame.length > 4096) throw new RangeError("The server would close the socket.");
      await null;
      const reply = structuredClone(this.server.answer(type, JSON.parse(frame)));
      if (!this.losesNextReply) return reply;
      this.losesNextReply = false;
      this.cut();
      return lost;
    },
  };

  /** At `/`, or with `game` at that game's address. */
  constructor(store, server, game) {
    this.server = server;
    this.session = new Session(store, ORDINARY);
    this.journal = this.session.journal;
    const onRefusal = (message) => this.refusals.push(message);
    const listeners = { onOpen() {}, onFrame() {}, onFailure() {}, onRefusal };
    const start = { kind: game ? "game" : "current", game, rules: "classic" };
    this.link = new Link(this.session, this.socket, start, listeners);
    const held = game ? this.journal.get(game) : this.journal.current;
    if (held) this.session.resume(held, MODES[kindOf(held)]);
  }

  get game() {
    return this.session.board.game;
  }

  deal(deal, steps = "") {
    this.session.deal({ rules: "classic", deal, level: null });
    this.play(steps);
    return this.game;
  }

  play(steps) {
    for (const step of splitSteps(steps)) {
      const refused = this.session.submit(step);
      if (refused) throw new Error(refused);
    }
  }

  async connect() {
    Object.assign(this.socket, { isOpen: true, connection: "online" });
    this.link.onOpen();
    await settle();
    return this;
  }

  cut() {
    Object.assign(this.socket, { isOpen: false, connection: "offline" });
    this.link.onConnection();
  }
}
