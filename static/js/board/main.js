/** The board page: joins the session, the view and the player's input. */

import { find } from "../lib/dom.js";
/**
 * @import { Connection, Frame } from "../net/socket.js"
 * @import { Bests, Board, Start } from "./types.js"
 */
import { keepRecord } from "../lib/record.js";
import { Actions } from "./actions.js";
import { listenToKeys } from "./keys.js";
import { endProgress, refuse, showConnection, showProblem, showProgress } from "./notice.js";
import { showPage } from "./page.js";
import { listenToPointers } from "./pointer.js";
import { showClock } from "./scoreboard.js";
import { Session } from "./session.js";
import { settings } from "./settings.js";
import { hasShownBoard, render } from "./view.js";

const CANNOT_OPEN = "This game cannot be opened";
const NO_COOKIE =
  "Your game is saved under one anonymous cookie, and this browser did not send it. Allow cookies for this site, then reload.";

/** @type {Start} */
const start = { rules: settings.rules, ...JSON.parse(find("#start").textContent) };
/** Until then, the board on the table need not be the deal that the address names. */
let isLinkFollowed = start.kind !== "deal";
/** @type {Bests | undefined} */
let record;

const session = new Session(start, {
  onOpen,
  onChange,
  onFrame,
  onConnection,
  onFailure,
  onRefusal: refuse,
});
const actions = new Actions(session);

/** @param {Board} board */
const isLinkedDeal = (board) => board.deal === start.deal && board.rules === start.rules;

/** @param {Board} board */
function onOpen(board) {
  showProblem("");
  // After a drop the hole is opened by its id, which does not follow the round.
  if (board.hole && hasShownBoard())
    session.socket.request("join", { round: start.round }, { resend: false });
  if (hasShownBoard()) return;
  if (start.kind === "deal") followLink(board);
  if (location.hash === "#new") {
    history.replaceState(null, "", location.pathname);
    actions.perform("new");
  }
}

/** @param {Board} board */
async function followLink(board) {
  const { deal, rules } = start;
  if (!isLinkedDeal(board) && !session.isLeaving) {
    const ask = async () =>
      (await import("./dealing.js")).agreesToLeave(`Play deal ${deal}?`, "Play it");
    if (!board.at_stake || (await ask())) actions.submit({ type: "new", deal, rules });
  }
  isLinkFollowed = true;
  if (session.board) forgetLinkIfLeft(session.board);
}

/**
 * Once another game is on the table, a reload must not deal the linked one over it.
 * @param {Board} board
 */
function forgetLinkIfLeft(board) {
  if (start.kind !== "deal" || !isLinkFollowed || session.isLeaving || isLinkedDeal(board)) return;
  start.kind = "current";
  history.replaceState(null, "", "/");
  document.title = "Golf Solitaire";
}

/** @param {Board} board */
function onChange(board) {
  forgetLinkIfLeft(board);
  if (hasShownBoard() || !session.isLeaving)
    render(board, (before) => showPage(before, board, record));
  showClock(session.elapsedMs);
}

/** @param {Frame} frame */
function onFrame(frame) {
  if (frame.record) {
    record = frame.record;
    keepRecord(frame.record);
  }
  if (frame.type === "error" && frame.re === null) showProblem(CANNOT_OPEN, frame.message);
  if (frame.type === "working") showProgress(frame);
  else if (frame.re !== null && !session.isLeaving) endProgress();
  if (frame.type === "course") import("./hole.js").then((hole) => hole.showCourse(frame.players));
}

/** @param {Connection} connection */
function onConnection(connection) {
  showConnection(connection);
  if (connection === "no-cookie") showProblem("Golf needs a cookie", NO_COOKIE);
}

/** @param {Frame} error */
function onFailure({ code, message }) {
  if (start.kind === "hole" && code !== "rate_limited") location.replace(`/round/${start.round}/`);
  else showProblem(CANNOT_OPEN, message);
}

listenToPointers({
  playColumn: (column) => actions.playColumn(column),
  playCard: (card) => actions.playCard(card),
  draw: () => actions.perform("draw"),
});
listenToKeys(
  (name) => actions.perform(name),
  (column) => actions.playColumn(column),
);
addEventListener("click", ({ target }) => {
  const control = target instanceof Element && target.closest(".controls [data-action], [data-do]");
  if (!(control instanceof HTMLElement)) return;
  control.closest("dialog")?.close();
  actions.perform(control.dataset.action ?? control.dataset.do ?? "");
});
setInterval(() => showClock(session.elapsedMs), 250);
