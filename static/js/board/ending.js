/** The panel at the end of a game. It is not modal: Undo and the other controls stay in reach. */

/**
 * @import { Actions } from "./actions.js"
 * @import { Choice } from "./mode.js"
 * @import { Board } from "./types.js"
 */
import { cardsLeft, DRAW, UNDO } from "../engine/position.js";
import { CARD_POINTS, STOCK_POINTS } from "../engine/rules.js";
import { find, make, setChildren, setText } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { gamesPlayed } from "../lib/record.js";
import { share } from "../lib/share.js";
import { Refusal } from "../net/api.js";
import { makeOffer } from "../net/offer.js";
import { NEEDS_SERVER } from "../net/requests.js";
import { shareReplay } from "../net/share-replay.js";
import { celebrate } from "./celebration.js";
import { stakeText } from "./dealing.js";
import { focusCards } from "./keys.js";
import { offerGentler, tellTruth } from "./loss.js";
import { announce } from "./notice.js";
import { settings } from "./settings.js";
import { placeDailySign, showDailySign } from "./today.js";

const panel = find(".ending");
const reopener = find(".show-ending");
const breakdown = find("dl", panel);
const shared = find(".shared", panel);
const needsServer = make("p", { role: "alert" }, NEEDS_SERVER);
/** Which ending is on show, so that the same board again neither reopens nor repeats it. */
let shown = "";
/** @type {HTMLElement | null} The column or stock that had the focus before the panel took it. */
let focusBefore = null;

/**
 * @param {Actions} actions
 * @param {boolean} isFresh Whether it ended just now, in front of the player.
 */
export function showEnding(actions, isFresh) {
  const { board } = actions.session;
  const isOver = board && (board.status !== "playing" || board.closed);
  const ending = isOver ? [board.game, board.status, board.closed].join() : "";
  const isNew = ending !== shown;
  shown = ending;
  showDailySign(board);
  if (!isOver) return isNew && setOpen(false);
  const { session, start, link, context } = actions;
  const left = cardsLeft(board);
  const title = left
    ? ngettext("{count} card left.", "{count} cards left.", left)
    : gettext("Course cleared!");
  const challenge = start.beat ? challengeText(board.score, start.beat) : "";
  const summary = [...session.mode.summary(board, context), challenge].filter(Boolean).join(" ");
  if (!link.isCutOff) needsServer.remove();
  panel.dataset.outcome = board.status;
  setText(find("h2", panel), title);
  setText(find(".ending-summary", panel), summary);
  const footnote = session.mode.footnote(board, context);
  const stake = session.mode.isDealtHere && session.isOnCurrent ? stakeText(actions) : "";
  setText(find(".ending-facts", panel), footnote);
  setText(find(".ending-stake", panel), stake);
  breakdown.hidden = board.status !== "won" || !session.mode.isDealtHere;
  if (!breakdown.hidden) showBreakdown(board);
  offerChoices(actions, board);
  tellTruth(actions, board);
  if (!isNew) return;
  offerGentler(actions, board);
  shared.replaceChildren();
  setOpen(true);
  const score = settings.calm ? "" : gettext("Score {score}.", { score: board.score });
  announce(`${title} ${summary} ${score} ${stake}`);
  if (isFresh) markOccasion(actions, board);
}

/** @type {(actions: Actions, board: Board) => void} */
function markOccasion({ record }, board) {
  if (board.status === "won" && !board.closed) celebrate(board);
  makeOffer(find(".ending-install", panel), record ? gamesPlayed(record) : 0);
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  const hadFocus = panel.contains(document.activeElement) || document.activeElement === reopener;
  if (isOpen && !hadFocus) focusBefore = document.querySelector(".cards :focus");
  panel.hidden = !isOpen;
  reopener.hidden = isOpen || !shown;
  placeDailySign();
  // The panel and not a button, which a Space meant for the stock would press.
  if (isOpen) panel.focus({ preventScroll: true });
  else if (hadFocus && shown) reopener.focus({ preventScroll: true });
  else if (hadFocus && focusBefore) focusBefore.focus({ preventScroll: true });
  else if (hadFocus) focusCards();
}

/** @type {(score: number, target: number) => string} */
function challengeText(score, target) {
  if (score === target) return gettext("You matched {target}.", { target });
  if (score > target) return gettext("You beat {target}.", { target });
  return gettext("{target} still stands.", { target });
}

/** @param {Board} board A won game. */
function showBreakdown(board) {
  const played = board.line.slice(0, board.moves).replaceAll(DRAW, "").length;
  const bonus = board.stock * STOCK_POINTS;
  const cells = [
    [ngettext("{count} card", "{count} cards", played), number(played * CARD_POINTS)],
    [gettext("Chains"), `+${number(board.score - played * CARD_POINTS - bonus)}`],
    [gettext("Stock"), `+${number(bonus)}`],
    [gettext("Score"), number(board.score)],
  ];
  setChildren(
    breakdown,
    cells.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value))),
  );
}

/** @type {(actions: Actions, board: Board) => void} */
function offerChoices(actions, board) {
  const { session } = actions;
  const canUndo = board.status === "stuck" && !session.refusal(UNDO);
  /** @type {Record<string, Choice | false>} */
  const common = {
    share: { name: "share", label: gettext("Share") },
    undo: canUndo && { name: "undo", label: gettext("Undo") },
    review: { name: "review", label: gettext("Review"), href: `/review/${board.game}/` },
  };
  const choices = session.mode
    .choices(board, actions.context)
    .flatMap((choice) => (typeof choice === "string" ? common[choice] || [] : choice));
  const controls = choices.map(({ name, label, href }, at) => {
    const attributes = { class: at ? "button" : "button primary", "data-choice": name };
    if (href) return make("a", { ...attributes, href }, label);
    return make("button", { ...attributes, type: "button", "data-do": name }, label);
  });
  const row = find(".actions", panel);
  setChildren(row, controls);
  row.onclick = async (event) => {
    const review = event.target instanceof Element && event.target.closest("[data-choice=review]");
    if (!review || isOnServer(actions)) return;
    event.preventDefault();
    if (await reachesServer(actions)) location.assign(`/review/${board.game}/`);
  };
}

/** @param {Actions} actions Share what the mode gives, or else a link to the game's replay. */
export async function shareGame(actions) {
  // Safari shares only inside the tap, so wait for the server only if it lacks a move.
  if (!isOnServer(actions) && !(await reachesServer(actions))) return;
  const { board, mode } = actions.session;
  if (!board) return;
  const { text, url } = mode.share(board);
  try {
    await (url ? share(text, url, shared) : shareReplay(text, { game: board.game }, shared));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    shared.replaceChildren(make("p", { role: "alert" }, error.message));
  }
}

/** @param {Actions} actions */
const isOnServer = ({ session, link }) => session.isSettled && !link.isCutOff;

/** @param {Actions} actions Waits for the server to have this ending, or says why it cannot. */
async function reachesServer({ link }) {
  const ending = shown;
  const isThere = await link.settled();
  if (!isThere) shared.replaceChildren(needsServer);
  return isThere && ending === shown;
}

find(".close", panel).addEventListener("click", () => setOpen(false));
reopener.addEventListener("click", () => setOpen(true));
panel.addEventListener("keydown", (event) => event.key === "Escape" && setOpen(false));
// The panel must never cover the card that has the focus.
find(".cards").addEventListener("focusin", ({ target }) => {
  if (!panel.hidden && target instanceof Element && target.matches("button:focus-visible"))
    setOpen(false);
});
