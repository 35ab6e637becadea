/** Sends the journal's waiting games to the server in batches. Any batch is safe to send twice. */

/**
 * @import { Frame, Requester } from "../../net/socket.js"
 * @import { Entry as SentEntry, SyncResult } from "../../net/protocol.js"
 * @import { Entry } from "./entry.js"
 * @import { Journal } from "./journal.js"
 */
import { splitSteps } from "../../engine/position.js";
import { canSync, headOf, isTimely, rebased, withBoard } from "./entry.js";

/** A frame may have 4,096 bytes. */
const BATCH_BYTES = 3800;
const BATCH_GAMES = 50;
const STEPS_AT_ONCE = 600;
export const PAUSE_MS = 60_000;

export class Sync {
  /** Whether this connection has said whose it is. Until then, no game is sent on it. */
  isIdentified = false;
  /** When a rate limit should be over. */
  pausedUntil = 0;
  /** @type {Set<string>} Games that the server failed on, kept for the next visit. */
  failed = new Set();
  #hasToldCaughtUp = false;
  #batchGames = BATCH_GAMES;
  #journal;
  #socket;

  /**
   * @param {Journal} journal
   * @param {Requester} socket
   */
  constructor(journal, socket) {
    this.#journal = journal;
    this.#socket = socket;
  }

  onOpen() {
    this.isIdentified = this.#hasToldCaughtUp = false;
  }

  /** @param {Entry} entry Whether it can be sent now. */
  isDue(entry) {
    return !canSync(entry) || (Date.now() >= this.pausedUntil && !this.failed.has(entry.game));
  }

  /** The games that the next batches will hold. */
  get due() {
    return this.#journal.waiting.filter((entry) => canSync(entry) && this.isDue(entry));
  }

  /** Ask whose this connection is. */
  async identify() {
    const reply = await this.#socket.request("ping", {});
    if (reply.type === "pong") this.takeOwner(reply);
    return reply;
  }

  /** @param {{owner?: string, former_owners?: string[]}} [source] A record, or a pong. */
  takeOwner(source) {
    if (!source?.owner) return;
    this.#journal.claim(source.owner, source.former_owners);
    this.isIdentified = true;
  }

  /** Once on each connection. The server then dates no later offline game before this moment. */
  tellIfCaughtUp() {
    if (this.#hasToldCaughtUp || this.#journal.waiting.some(canSync)) return;
    this.#hasToldCaughtUp = true;
    this.#socket.request("sync", { device: this.#journal.device.id, games: [] });
  }

  /** @returns {Promise<Frame>} the reply to one batch, once the journal has taken it in */
  async sendBatch() {
    if (!this.isIdentified) return this.identify();
    const sentAt = Date.now();
    const batch = batchOf(this.due.slice(0, this.#batchGames), sentAt);
    const fields = { device: this.#journal.device.id, games: batch.map(({ wire }) => wire) };
    const reply = await this.#socket.request("sync", fields);
    if (reply.type === "synced") {
      batch.forEach(({ entry, wire }, at) => {
        this.#settle(entry, reply.results[at] ?? { outcome: "later" }, !!wire.timed, sentAt);
      });
    }
    if (reply.code === "disconnected") return reply;
    if (reply.code === "rate_limited") this.pausedUntil = Date.now() + PAUSE_MS;
    else if (reply.type === "error") {
      // Find the game that the server fails on, so that it does not hold up the rest.
      if (batch.length === 1) this.failed.add(batch[0].entry.game);
      this.#batchGames = 1;
    }
    return reply;
  }

  /** @type {(sent: Entry, result: SyncResult, timed: boolean, sentAt: number) => void} */
  #settle(sent, { board, ...result }, timed, sentAt) {
    const journal = this.#journal;
    const { outcome } = result;
    if (outcome === "later") {
      this.pausedUntil = Date.now() + PAUSE_MS;
      return;
    }
    const entry = journal.get(sent.game);
    if (outcome === "refused" || !entry) {
      if (entry && board) journal.put(withBoard({ ...entry, steps: "", offline: false }, board));
      else journal.drop(sent.game);
    } else {
      const head = headOf(sent);
      const rest = rebased(entry, head);
      // Without `rest`, another tab has had a reply for these steps already.
      let next = { ...(rest ?? entry), known: true, timed: entry.timed && timed };
      if (rest) next = { ...next, since: sentAt, counted: rest.steps ? rest.counted : rest.won };
      // Steps made since this batch left follow it, and the server judges them in their turn.
      const isSamePosition = board?.line === head.line && board?.moves === head.moves;
      if (rest && board && (!rest.steps || isSamePosition)) next = withBoard(next, board);
      journal.put(next);
    }
    if (outcome === "forked" || outcome === "refused" || result.set_aside) {
      const others = journal.device.news.filter(({ game }) => game !== result.game);
      journal.changeDevice({ news: [...others, result] });
    }
  }
}

/** @type {(entries: Entry[], now: number) => {entry: Entry, wire: SentEntry}[]} */
function batchOf(entries, now) {
  const batch = [];
  let bytes = 0;
  for (const whole of entries) {
    const { game, rules, deal, level, replaces, version, line, moves, known } = whole;
    const replacing = replaces && !known && { replaces, replaces_version: whole.replacesVersion };
    const dealing = { ...(level && { level }), ...replacing };
    const timed = isTimely(whole, now);
    const all = splitSteps(whole.steps);
    // Only a live move sets a best time, so a win that may still be one is left for that.
    const isWinLeft = timed && all.length > 1 && whole.won && whole.timed && entries.length === 1;
    const steps = all.slice(0, Math.min(STEPS_AT_ONCE, all.length - Number(isWinLeft))).join("");
    // Release 1.1 stored only the time of the first step.
    const played = steps && { played_ms: whole.played ?? whole.since };
    const wire = { game, rules, deal, ...dealing, version, line, moves, steps, timed, ...played };
    bytes += JSON.stringify(wire).length + 1;
    if (bytes > BATCH_BYTES && batch.length) break;
    batch.push({ entry: steps === whole.steps ? whole : { ...whole, steps }, wire });
    // The rest of this game must arrive before the deal that replaces it.
    if (steps !== whole.steps) break;
  }
  return batch;
}
