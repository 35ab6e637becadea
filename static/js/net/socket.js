/** The site's WebSocket: requests that outlive a connection, a heartbeat, and back-off. */

import { PAGE_LANGUAGE } from "../lib/i18n.js";
import { newId } from "../lib/ids.js";
import { leaveErasedPlayer, renewSession } from "./identity.js";
import { disconnected } from "./requests.js";

/**
 * @import { PlayerRecord } from "../lib/record.js"
 * @import { BoardView, Command, Fields, Frame as AnyFrame } from "./protocol.js"
 * @typedef {AnyFrame & {code?: string, board?: BoardView, record?: PlayerRecord}} Frame
 *   Any frame may be asked for the fields that several types of frame share.
 * @typedef {Pick<Socket, "request">} Requester
 * @typedef {"connecting" | "online" | "offline" | "unavailable" | "no-cookie" | "blocked"} Connection
 *   `unavailable`: the server answers but cannot reach its store. `blocked`: pages load, but
 *   something on the way drops WebSockets.
 * @typedef {object} Listeners
 * @property {() => void} [onOpen] Runs on every connection, before waiting requests are resent.
 * @property {(frame: Frame) => void} [onPush]
 * @property {(connection: Connection) => void} [onConnection]
 * @typedef {object} Request
 * @property {string} text
 * @property {(reply: Frame) => void} resolve
 * @property {boolean} resend
 * @property {number} refusals
 * @property {number} [timer]
 */

const IDLE_MS = 20_000;
const REPLY_MS = 3000;
const PONG_MS = 4000;
const CONNECT_MS = 10_000;
const ERASED_CODE = 4410;
/** Firefox closes a page's socket as soon as a link is followed, which is no lost connection. */
const LEAVING_MS = 2000;
/** A handshake's Accept-Language is not always the page's. English is the server's default. */
const LANGUAGE_QUERY = PAGE_LANGUAGE === "en" ? "" : `?language=${PAGE_LANGUAGE}`;
/** Fewer may be a server that came back between a handshake and the request after it. */
const FAILURES_IF_BLOCKED = 3;

/**
 * Jittered, so that a restarted server is not met by every client at once.
 * @param {number} failures
 */
function backOff(failures) {
  return Math.min(5000, 300 * 2 ** failures) * (0.5 + Math.random() / 2);
}

export class Socket {
  /** @type {Connection} */
  connection = "connecting";
  /** @type {WebSocket | null} */
  #wire = null;
  /** @type {Map<string, Request>} */
  #requests = new Map();
  #listeners;
  #resend;
  #life = new AbortController();
  #failures = 0;
  /** What HTTP answered after each failed handshake, since it last failed too. */
  #owners = /** @type {(string | null)[]} */ ([]);
  #expectsFrame = false;
  #isLeaving = false;
  /** The one thing due next: a reconnection, a ping, or giving up on the connection. */
  #timer = 0;

  /**
   * @param {Listeners} listeners
   * @param {{resend?: boolean}} [defaults] For every request.
   */
  constructor(listeners, { resend = true } = {}) {
    this.#resend = resend;
    this.#listeners = listeners;
    const check = () => (this.isOpen ? this.#ping() : this.#connect());
    const { signal } = this.#life;
    addEventListener("beforeunload", () => (this.#isLeaving = true), { signal });
    addEventListener("online", check, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
    // A server on this very machine is still there, and the next attempt finds it.
    addEventListener("offline", () => this.#drop(), { signal });
    this.#connect();
  }

  /** Close for good. */
  stop() {
    this.#life.abort();
    this.#close();
    clearTimeout(this.#timer);
  }

  get isOpen() {
    return this.#wire?.readyState === WebSocket.OPEN;
  }

  /**
   * Send a command and get its reply, which may be an `error`. The command is sent again, with the
   * same id, while the server says `unavailable` and after each reconnection. With `resend: false`
   * a lost connection instead gives an error whose code is `disconnected`.
   * @template {Command["type"]} Type
   * @param {Type} type
   * @param {Fields<Type>} fields
   * @param {{id?: string, resend?: boolean}} [options]
   * @returns {Promise<Frame>}
   */
  request(type, fields, { id = newId(), resend = this.#resend } = {}) {
    return new Promise((resolve) => {
      if (!resend && !this.isOpen) return resolve(disconnected(id));
      const text = JSON.stringify({ ...fields, type, id });
      this.#requests.set(id, { text, resolve, resend, refusals: 0 });
      this.#send(text);
    });
  }

  #connect() {
    this.#close();
    const wire = new WebSocket(
      `${location.origin.replace("http", "ws")}/ws/play/${LANGUAGE_QUERY}`,
    );
    this.#wire = wire;
    this.#isLeaving = false;
    this.#after(CONNECT_MS, () => this.#drop());
    wire.onclose = ({ code }) => {
      if (code === ERASED_CODE) leaveErasedPlayer();
      else if (this.#isLeaving) this.#after(LEAVING_MS, () => this.#drop());
      else this.#drop();
    };
    wire.onmessage = (event) => this.#receive(JSON.parse(event.data));
    wire.onopen = () => {
      const waiting = [...this.#requests.values()];
      this.#owners = [];
      this.#rest();
      this.#report("online");
      this.#listeners.onOpen?.();
      for (const request of waiting) this.#send(request.text);
    };
  }

  #close() {
    const wire = this.#wire;
    if (!wire) return;
    wire.onopen = wire.onmessage = wire.onclose = null;
    wire.close();
    this.#wire = null;
    for (const [id, request] of this.#requests) {
      clearTimeout(request.timer);
      if (request.resend) continue;
      this.#requests.delete(id);
      request.resolve(disconnected(id));
    }
  }

  #drop() {
    if (!this.#wire) return;
    this.#close();
    if (["online", "unavailable"].includes(this.connection)) this.#report("offline");
    else this.#diagnose();
    this.#after(backOff(this.#failures++), () => this.#connect());
  }

  /** Scripts are not told why a handshake failed, so ask over HTTP, which also sets the cookie. */
  async #diagnose() {
    const isLastDoubt = this.#owners.filter(Boolean).length === FAILURES_IF_BLOCKED - 1;
    const session = await renewSession(isLastDoubt ? "?socket=failed" : "");
    if (this.isOpen || this.#life.signal.aborted) return;
    this.#owners = session ? [...this.#owners, session.owner].slice(-FAILURES_IF_BLOCKED) : [];
    if (!session) this.#report("offline");
    else if (this.#owners.filter(Boolean).length === FAILURES_IF_BLOCKED) this.#report("blocked");
    else if (this.#owners.at(-2) === null && !session.owner) this.#report("no-cookie");
    else if (!this.#wire) this.#connect();
  }

  /** @param {string} text */
  #send(text) {
    if (!this.isOpen) return;
    this.#wire?.send(text);
    if (!this.#expectsFrame) this.#after(REPLY_MS, () => this.#ping());
    this.#expectsFrame = true;
  }

  #ping() {
    if (!this.isOpen) return;
    this.#send(JSON.stringify({ type: "ping", id: newId() }));
    this.#after(PONG_MS, () => this.#drop());
  }

  #rest() {
    this.#expectsFrame = false;
    this.#after(IDLE_MS, () => this.#ping());
  }

  /** @param {Frame} frame */
  #receive(frame) {
    this.#rest();
    if (frame.type !== "error") this.#failures = 0;
    if (frame.type === "erased") {
      this.stop();
      leaveErasedPlayer(frame.just_erased);
      return;
    }
    if (frame.re === null) {
      this.#listeners.onPush?.(frame);
      return;
    }
    const request = this.#requests.get(frame.re);
    if (!request) return;
    clearTimeout(request.timer);
    if (frame.code === "unavailable") {
      const wait = backOff(Math.min(request.refusals++, 3));
      request.timer = window.setTimeout(() => this.#send(request.text), wait);
      this.#report("unavailable");
      return;
    }
    this.#requests.delete(frame.re);
    this.#report("online");
    request.resolve(frame);
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(action, ms);
  }

  /** @param {Connection} connection */
  #report(connection) {
    if (connection === this.connection) return;
    this.connection = connection;
    this.#listeners.onConnection?.(connection);
  }
}
