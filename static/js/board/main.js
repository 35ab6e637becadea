/** The board page: joins the session, the server, the view and the player's input. */

/**
 * @import { ErrorReply } from "../net/protocol.js"
 * @import { Connection, Frame, Listeners } from "../net/socket.js"
 * @import { Start } from "./types.js"
 */
import { afterFrame } from "../lib/dom.js";
import { openStore } from "../lib/durable.js";
import { gettext } from "../lib/i18n.js";
import { gamesPlayed, keepRecord, loadCopies } from "../lib/record.js";
import { renewSession } from "../net/identity.js";
import { Socket } from "../net/socket.js";
import { Actions } from "./actions.js";
import { followGame, isLinkedGame, readStart } from "./address.js";
import { agreesToLeave, keepDealsReady } from "./dealing.js";
import { showEnding } from "./ending.js";
import { listenToKeys } from "./keys.js";
import { loadMode } from "./mode.js";
import { cardsAtRest } from "./motion.js";
import { noteGamesPlayed } from "./newcomer.js";
import { tellNews } from "./news.js";
import { checkNotice, refuse, sayWhile, showProgress } from "./notice.js";
import { showPage } from "./page.js";
import { watchForPauses } from "./pause.js";
import { listenToPointers } from "./pointer.js";
import { boardOf, isAtStake, kindOf } from "./session/entry.js";
import { Link } from "./session/link.js";
import { Session } from "./session/session.js";
import { showProblem, showStatus } from "./status.js";
import { followCalendar } from "./today.js";
import { catchUp } from "./view.js";

const CANNOT_OPEN = gettext("This game cannot be opened");
const BLOCKED = gettext("This network or the site’s proxy blocks WebSockets.");
const CONTROLS = ":is(.controls, .counters) [data-action], [data-do]";

const address = readStart();
/** @type {Start} */
const start = address ?? { kind: "game", rules: "classic", query: new URLSearchParams() };
/** @type {"due" | "asking" | "done"} Until done, the table need not hold the linked deal. */
let linkState = start.kind === "deal" ? "due" : "done";
let hasStartedRest = false;
let hasOpened = false;

const [store, mode] = await Promise.all([openStore(), loadMode(start.given?.kind ?? "ordinary")]);
const session = new Session(store, mode);
/** @type {Listeners} */
const listeners = {
  onOpen: () => address && link.onOpen(),
  onPush: (frame) => link.onPush(frame),
  onConnection,
};
// The link decides what to send again after a drop.
const socket = new Socket(listeners, { resend: false });
const link = new Link(session, socket, start, { onOpen, onFailure, onRefusal, onFrame });
const actions = new Actions(link, start);

/** Put on the table what the device holds, without waiting for the server. */
async function resumeHeldGame() {
  const { journal } = session;
  const { current } = journal;
  const entry = start.kind === "game" ? journal.get(start.game ?? "") : current;
  if (!entry || start.given) return;
  if (start.kind === "deal" && !isLinkedGame(start, boardOf(entry))) return followLink();
  const mode = await loadMode(kindOf(entry));
  if (!session.board) session.resume(entry, mode);
}

/** Deal what the address names, once the player agrees to leave a game in progress. */
async function followLink() {
  const { current } = session.journal;
  const deal = { rules: start.rules, deal: String(start.deal), level: null };
  linkState = current && isAtStake(current) ? "asking" : "done";
  if (!current || linkState === "done") return session.deal(deal);
  if (session.journal.onTable !== current.game) session.resume(current);
  const title = gettext("Play deal {deal}?", { deal: deal.deal });
  const agrees = await agreesToLeave(actions, title, gettext("Play it"));
  linkState = "done";
  if (agrees) session.deal(deal);
  else session.publish();
}

function onChange() {
  const { board, journal } = session;
  showStatus(link);
  checkNotice();
  if (!board) {
    if (start.kind === "deal") linkState = "due";
    return;
  }
  if (linkState === "due") {
    if (!isLinkedGame(start, board)) return followLink();
    linkState = "done";
  }
  if (linkState === "done") followGame(actions, board);
  if (socket.connection !== "no-cookie") showProblem("");
  showPage(actions, board);
  startRest();
  if (journal.device.news.length && !document.hidden) tellNews(session);
}

/** Once the first board is painted, start what the first move does not need. */
function startRest() {
  if (hasStartedRest) return;
  hasStartedRest = true;
  afterFrame(() => {
    performance.mark("playable");
    cardsAtRest().then(() => import("../lib/frame.js"));
    if (location.hash !== "#new") return;
    history.replaceState(null, "", location.pathname);
    actions.perform("new");
  });
}

function onOpen() {
  if (hasOpened) session.mode.onReopen(actions);
  // A page from the cache has not renewed the cookie.
  if (!hasOpened && navigator.serviceWorker?.controller) renewSession();
  hasOpened = true;
  if (session.mode.isDealtHere) afterFrame(() => cardsAtRest().then(() => keepDealsReady(actions)));
}

/** @param {string} message */
function onRefusal(message) {
  catchUp();
  refuse(message);
}

/** @param {Frame} frame */
function onFrame(frame) {
  if (frame.record) {
    actions.record = frame.record;
    keepRecord(frame.record);
    noteGamesPlayed(gamesPlayed(frame.record));
  }
  if (frame.type === "error" && frame.re === null) onFailure(frame);
  if (frame.type === "working" && !session.board) showProgress(frame);
  session.mode.onFrame(actions, frame);
}

/** @param {Connection} connection */
function onConnection(connection) {
  link.onConnection();
  if (connection === "online") {
    if (session.board) showProblem("");
  } else if (connection === "no-cookie") {
    const message = gettext(
      "Your game is saved under one anonymous cookie, and this browser did not send it. Allow cookies for this site, then reload.",
    );
    showProblem(gettext("Golf needs a cookie"), message);
  } else if (!session.board && address) openWithoutServer(connection);
  if (connection === "blocked" && session.board) sayBlocked();
}

/** @param {Connection} connection */
async function openWithoutServer(connection) {
  if (start.kind === "deal") followLink();
  else if (start.kind === "current") {
    await actions.perform("deal");
    if (connection === "blocked") sayBlocked();
  } else {
    const away = gettext(
      "It needs the server, which is out of reach. It will open by itself when the server is back.",
    );
    showProblem(
      gettext("This game cannot be opened yet"),
      connection === "blocked" ? BLOCKED : away,
    );
    startRest();
  }
}

function sayBlocked() {
  catchUp();
  const text = `${BLOCKED} ${gettext("Games stay on this device.")}`;
  sayWhile(() => socket.connection === "blocked", text);
}

/** @param {ErrorReply} error */
function onFailure({ code, message }) {
  const exit = ["not_found", "not_allowed"].includes(code) && session.mode.exit(start);
  if (session.board && code !== "not_found") refuse(message);
  else if (exit) location.replace(exit);
  else showProblem(CANNOT_OPEN, message);
  startRest();
}

listenToPointers({
  playColumn: (column) => actions.playColumn(column),
  playCovered: (card) => actions.playCovered(card),
  draw: () => actions.perform("draw"),
});
listenToKeys(
  (name) => actions.perform(name),
  (column) => actions.playColumn(column),
);
addEventListener("click", ({ target }) => {
  const control = target instanceof Element && target.closest(CONTROLS);
  if (!(control instanceof HTMLElement)) return;
  control.closest("dialog")?.close();
  actions.perform(control.dataset.action ?? control.dataset.do ?? "");
});
addEventListener("storage", ({ key }) => {
  if (key === "golf.record") actions.record = loadCopies().current ?? actions.record;
  if (key) session.onStored(key);
});
// A page that comes back from the browser's history has missed what other tabs did meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

watchForPauses(session);
followCalendar(session, () => {
  catchUp();
  showEnding(actions, false);
});
session.listeners.add(onChange);
if (address) resumeHeldGame();
else showProblem(CANNOT_OPEN, gettext("This address names no deal or ruleset."));
