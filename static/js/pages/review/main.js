/** The review page: asks for the review, with the player's leave if it has a price, and shows it. */

import { find, setText } from "../../lib/dom.js";
import { ask, connect, leaveFor } from "../../net/live.js";
import { routesOf } from "./lines.js";
import { showMoments } from "./moments.js";
import { Replay } from "./replay.js";
import { showSummary } from "./summary.js";
import { verdict } from "./verdict.js";
import { gameName } from "./words.js";

/**
 * @import { Frame } from "../../net/socket.js"
 * @import { Board } from "../../board/types.js"
 * @import { Review } from "./types.js"
 */

const PANELS = ["#working", "#warning", "#refused", "#review"];
const PASSING_ERRORS = ["rate_limited", "unavailable"];

const { game } = find("#review").dataset;
const socket = connect({ onPush: showProgress });
let hasAgreed = false;

/**
 * @param {string} shown one of PANELS
 * @param {string} heading takes the focus if the panel that had it goes away
 */
function showPanel(shown, heading) {
  const hadFocus = PANELS.some((panel) => find(panel).contains(document.activeElement));
  for (const panel of PANELS) find(panel).hidden = panel !== shown;
  if (hadFocus) find(heading).focus();
  else if (shown !== "#working") setText(find("#news"), find(heading).textContent ?? "");
}

/** @param {Frame} frame */
function showProgress({ type, message, done, of }) {
  if (type !== "working") return;
  setText(find("#working-message"), `${message}…`);
  if (of > 1) find("#progress").setAttribute("value", String((done + 0.5) / of));
}

async function load() {
  find("#progress").removeAttribute("value");
  setText(find("#working-message"), "Fetching your game…");
  showPanel("#working", "#working-title");
  // Like `open`, but it cannot set the clock of an unfinished game going.
  const opened = await socket.request("visible", { game, visible: false });
  if (opened.type === "error") return refuse(opened);
  /** @type {Board} */
  const board = opened.board;
  introduce(board);
  if (board.daily?.clean && board.daily.ranked && board.status !== "playing" && !hasAgreed) {
    return showPanel("#warning", "#warning-title");
  }
  const reply = await socket.request("review", { game });
  if (reply.type === "error") return refuse(reply);
  show(/** @type {Frame & Review} */ (reply));
}

/** @param {Frame} error */
function refuse({ code, message }) {
  setText(find("#refusal"), message);
  find("#retry").hidden = !PASSING_ERRORS.includes(code);
  showPanel("#refused", "#refused-title");
}

/** @param {Board} board */
function introduce(board) {
  setText(find("#which-game"), gameName(board));
  for (const link of document.querySelectorAll('[data-link="game"]')) {
    link.setAttribute("href", wayBack(board));
    link.textContent = board.hole ? "Back to the scorecard" : "Back to the game";
  }
}

/** @param {Board} board */
function wayBack({ game, rules, daily, hole }) {
  if (hole) return `/round/${hole.round}/`;
  return daily ? `/daily/${daily.date}/${rules}/` : `/game/${game}/`;
}

/** @param {number} moves */
async function practise(moves) {
  const { board } = await ask(socket, "practice", { game, moves });
  // The Back button then returns to this move.
  history.replaceState({ moves }, "");
  return leaveFor(`/game/${board.game}/`);
}

/** @param {Review} review */
function show(review) {
  const [headline, story] = verdict(review);
  setText(find("#verdict"), headline);
  setText(find("#story"), story);
  showSummary(review);
  const routes = routesOf(review);
  const replay = new Replay(review, routes, practise);
  replay.go("you", history.state?.moves ?? 0);
  showMoments(review, routes.you.boards, {
    show: (moves) => replay.visit(moves),
    practise: review.board.sealed ? null : practise,
  });
  showPanel("#review", "#verdict");
}

find("#retry").addEventListener("click", load);
find("#agree").addEventListener("click", () => {
  hasAgreed = true;
  load();
});
load();
