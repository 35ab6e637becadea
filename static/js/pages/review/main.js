/** The review page. The game shows at once, and the grades follow, with leave if they have a price. */

import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { connect } from "../../net/live.js";
import { FINISH } from "./address.js";
import { showMoments } from "./moments.js";
import { showSummary } from "./summary.js";
import { result, verdict } from "./verdict.js";
import { Viewer } from "./viewer.js";
import { gameName } from "./words.js";

/**
 * @import { Frame } from "../../net/socket.js"
 * @import { BoardView, FrameOf } from "../../net/protocol.js"
 * @import { Review } from "./types.js"
 */

const PANELS = ["#working", "#warning", "#refused"];
const PASSING_ERRORS = ["rate_limited", "unavailable"];

const game = String(find("#review").dataset.game);
const socket = connect({ onPush });
const viewer = new Viewer();
let hasAgreed = false;
const visit = (/** @type {number} */ at) => viewer.visit(at);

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
function onPush(frame) {
  if (frame.type === "working") showProgress(frame);
  if (frame.type === "first_mistake")
    showMoments(gettext("Your first mistake"), game, frame, visit);
}

/** @param {FrameOf<"working">} frame */
function showProgress({ message, done, of }) {
  setText(find("#working-message"), `${message}…`);
  if (of > 1) find("#progress").setAttribute("value", String((done + 0.5) / of));
}

async function load() {
  find("#progress").removeAttribute("value");
  setText(find("#working-message"), gettext("Fetching your game…"));
  showPanel("#working", "#working-title");
  const opened = await socket.request("ended", { game, finish: FINISH });
  if (opened.type === "error") return refuse(opened);
  const { board, is_past } = /** @type {FrameOf<"ended">} */ (opened);
  showGame(board, is_past);
  if (board.daily?.clean && board.daily.ranked && board.status !== "playing" && !hasAgreed) {
    return showPanel("#warning", "#warning-title");
  }
  const reply = await socket.request("review", { game, finish: FINISH, parts: true });
  if (reply.type === "error") return refuse(reply);
  showReview(/** @type {Review} */ (reply));
}

/** @param {FrameOf<"error">} error */
function refuse({ code, message }) {
  setText(find("#refusal"), message);
  find("#retry").hidden = !PASSING_ERRORS.includes(code);
  if (code === "not_allowed") showWayBack(`/game/${game}/`, gettext("Back to the game"));
  showPanel("#refused", "#refused-title");
}

/** @type {(board: BoardView, isPast: boolean) => void} */
function showGame(board, isPast) {
  // A game that has expired comes as a practice copy, whatever it was.
  setText(find("#which-game"), gameName(isPast ? { ...board, kind: "ordinary" } : board));
  const [href, label] = isPast ? ["/history/", gettext("Back to your history")] : wayBack(board);
  showWayBack(href, label);
  if (board.status !== "playing") setText(find("#story"), result(board));
  viewer.showGame(board);
  find("#review").hidden = false;
}

/** @type {(href: string, label: string) => void} */
function showWayBack(href, label) {
  for (const link of document.querySelectorAll('[data-link="game"]')) {
    link.setAttribute("href", href);
    link.textContent = label;
  }
}

/** @param {BoardView} board */
function wayBack({ game, rules, daily, hole }) {
  if (hole) return [`/round/${hole.round}/`, gettext("Back to the scorecard")];
  const href = daily ? `/daily/${daily.date}/${rules}/` : `/game/${game}/`;
  return [href, gettext("Back to the game")];
}

/** @param {Review} review */
function showReview(review) {
  const [headline, story] = verdict(review);
  setText(find("#verdict"), headline);
  setText(find("#story"), story);
  // The first mistake's buttons are about to be replaced.
  if (find("#moments").contains(document.activeElement)) find("#verdict").focus();
  showMoments(gettext("What cost you most"), game, review, visit);
  showSummary(review, visit);
  showPanel(null, "#verdict");
  viewer.showReview(review);
}

find("#retry").addEventListener("click", load);
find("#agree").addEventListener("click", () => {
  hasAgreed = true;
  load();
});
load();
