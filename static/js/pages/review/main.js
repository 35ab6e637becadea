/** The review page. The game shows at once, and the grades follow, with leave if they have a price. */

import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { connect } from "../../net/live.js";
import { showMoments } from "./moments.js";
import { showSummary } from "./summary.js";
import { result, verdict } from "./verdict.js";
import { Viewer } from "./viewer.js";
import { gameName } from "./words.js";

/**
 * @import { Frame } from "../../net/socket.js"
 * @import { Board } from "../../board/types.js"
 * @import { Review } from "./types.js"
 */

const PANELS = ["#working", "#warning", "#refused"];
const PASSING_ERRORS = ["rate_limited", "unavailable"];

const { game } = find("#review").dataset;
const socket = connect({ onPush: showProgress });
const viewer = new Viewer();
let hasAgreed = false;

/**
 * @param {string | null} shown one of PANELS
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
  setText(find("#working-message"), gettext("Fetching your game…"));
  showPanel("#working", "#working-title");
  // Like `open`, but it cannot set the clock of an unfinished game going.
  const opened = await socket.request("visible", { game, visible: false });
  if (opened.type === "error") return refuse(opened);
  /** @type {Board} */
  const board = opened.board;
  showGame(board);
  if (board.daily?.clean && board.daily.ranked && board.status !== "playing" && !hasAgreed) {
    return showPanel("#warning", "#warning-title");
  }
  const reply = await socket.request("review", { game });
  if (reply.type === "error") return refuse(reply);
  showReview(/** @type {Frame & Review} */ (reply));
}

/** @param {Frame} error */
function refuse({ code, message }) {
  setText(find("#refusal"), message);
  find("#retry").hidden = !PASSING_ERRORS.includes(code);
  showPanel("#refused", "#refused-title");
}

/** @param {Board} board */
function showGame(board) {
  setText(find("#which-game"), gameName(board));
  for (const link of document.querySelectorAll('[data-link="game"]')) {
    link.setAttribute("href", wayBack(board));
    link.textContent = board.hole ? gettext("Back to the scorecard") : gettext("Back to the game");
  }
  if (board.status !== "playing") setText(find("#story"), result(board));
  viewer.showGame(board);
  find("#review").hidden = false;
}

/** @param {Board} board */
function wayBack({ game, rules, daily, hole }) {
  if (hole) return `/round/${hole.round}/`;
  return daily ? `/daily/${daily.date}/${rules}/` : `/game/${game}/`;
}

/** @param {Review} review */
function showReview(review) {
  const [headline, story] = verdict(review);
  setText(find("#verdict"), headline);
  setText(find("#story"), story);
  showMoments(review, (at) => viewer.visit(at));
  showSummary(review, (at) => viewer.visit(at));
  showPanel(null, "#verdict");
  viewer.showReview(review);
}

find("#retry").addEventListener("click", load);
find("#agree").addEventListener("click", () => {
  hasAgreed = true;
  load();
});
load();
