/** The panel at the end of a game. It is not modal: Undo and the other controls stay in reach. */

/**
 * @import { Actions } from "./actions.js"
 * @import { Board } from "./types.js"
 */
import { cardsLeft, DRAW, strokes, UNDO } from "../engine/position.js";
import { CARD_POINTS, PAR_STROKES, STOCK_POINTS } from "../engine/rules.js";
import { find, findAll, make, setChildren, setText } from "../lib/dom.js";
import { duration, number } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { offerInstall } from "../lib/install.js";
import { gamesPlayed } from "../lib/record.js";
import { celebrate } from "./celebration.js";
import { focusCards } from "./keys.js";
import { offerGentler, tellTruth } from "./loss.js";
import { announce } from "./notice.js";
import { settings } from "./settings.js";
import { shareGame } from "./sharing.js";

const panel = find(".ending");
const reopener = find(".show-ending");
const shared = find(".shared", panel);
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
  const isOver = board && (board.status !== "playing" || board.hole?.handed_in);
  const ending = isOver ? [board.game, board.status, board.hole?.handed_in].join() : "";
  const isNew = ending !== shown;
  shown = ending;
  if (!isOver) return isNew && setOpen(false);
  const [title, ...sentences] = [...verdict(board), ...honours(actions, board)];
  const summary = sentences.filter(Boolean).join(" ");
  panel.dataset.outcome = board.status;
  setText(find("h2", panel), title);
  setText(find(".ending-summary", panel), summary);
  showBreakdown(board, actions.session.clock.ms);
  offerChoices(actions, board);
  tellTruth(actions, board);
  if (!isNew) return;
  offerGentler(actions, board);
  shared.replaceChildren();
  setOpen(true);
  const score = settings.calm ? "" : gettext("Score {score}.", { score: board.score });
  announce(`${title} ${summary} ${score}`);
  if (isFresh) markOccasion(actions, board);
}

/** @type {(actions: Actions, board: Board) => void} */
function markOccasion({ record }, board) {
  if (board.status === "won" && !board.hole?.handed_in) celebrate(board);
  offerInstall(find(".ending-install", panel), record ? gamesPlayed(record) : 0);
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  const hadFocus = panel.contains(document.activeElement) || document.activeElement === reopener;
  if (isOpen && !hadFocus) focusBefore = document.querySelector(".cards :focus");
  panel.hidden = !isOpen;
  reopener.hidden = isOpen || !shown;
  // The panel and not a button, which a Space meant for the stock would press.
  if (isOpen) panel.focus({ preventScroll: true });
  else if (hadFocus && shown) reopener.focus({ preventScroll: true });
  else if (hadFocus && focusBefore) focusBefore.focus({ preventScroll: true });
  else if (hadFocus) focusCards();
}

/** @type {(board: Board) => string[]} A title that leads with the cards, and what follows it. */
function verdict(board) {
  const { daily, hole, stock } = board;
  const left = cardsLeft(board);
  const title = left
    ? ngettext("{count} card left.", "{count} cards left.", left)
    : gettext("Course cleared!");
  if (hole) return [title, ...holeVerdict(strokes(board), hole.handed_in)];
  const spare = stock
    ? ngettext("With {count} card to spare.", "With {count} cards to spare.", stock)
    : gettext("With the stock all spent.");
  const parts = [title, left ? gettext("Out of moves.") : spare];
  if (board.kind === "practice") return [...parts, gettext("Practice counts for nothing.")];
  if (!daily || left || settings.calm) return parts;
  const coach = gettext("The coach’s score is {score}.", { score: daily.par });
  return [
    ...parts,
    coach,
    board.score === daily.perfect ? gettext("Yours is a perfect score.") : "",
  ];
}

/** @type {(taken: number, isHandedIn: boolean) => string[]} */
function holeVerdict(taken, isHandedIn) {
  const [size, values] = [Math.abs(taken), { strokes: number(taken).replace("-", "−") }];
  const result = isHandedIn
    ? ngettext("Handed in for {strokes} stroke.", "Handed in for {strokes} strokes.", size, values)
    : ngettext("Hand in for {strokes} stroke.", "Hand in for {strokes} strokes.", size, values);
  const count = Math.abs(taken - PAR_STROKES);
  if (!count) return [result, gettext("Level with par.")];
  const isOver = taken > PAR_STROKES;
  return [
    result,
    isOver ? gettext("{count} over par.", { count }) : gettext("{count} under par.", { count }),
  ];
}

/** @type {(actions: Actions, board: Board) => string[]} */
function honours({ record, session, start }, { kind, rules, score, status }) {
  const challenge = start.beat ? challengeText(score, start.beat) : "";
  if (kind !== "ordinary") return [challenge];
  const { played = 0, streak = 0, best_score = null } = record?.[rules] ?? {};
  const { current } = session.journal;
  const isInStreak = status === "won" && current?.game === session.game?.id && !current?.replaced;
  const wins = isInStreak ? session.journal.streak(rules, streak) : 0;
  const isBest = session.game?.isConfirmed && played > 1 && score === best_score && !settings.calm;
  return [
    challenge,
    isBest ? gettext("Your best score.") : "",
    wins > 1 ? ngettext("{count} win in a row.", "{count} wins in a row.", wins) : "",
  ];
}

/** @type {(score: number, target: number) => string} */
function challengeText(score, target) {
  if (score === target) return gettext("You matched {target}.", { target });
  if (score > target) return gettext("You beat {target}.", { target });
  return gettext("{target} still stands.", { target });
}

/** @type {(board: Board, elapsedMs: number) => void} */
function showBreakdown(board, elapsedMs) {
  const played = board.line.slice(0, board.moves).replaceAll(DRAW, "").length;
  const bonus = board.status === "won" ? board.stock * STOCK_POINTS : 0;
  const cells = [
    [ngettext("{count} card", "{count} cards", played), number(played * CARD_POINTS)],
    [gettext("Chains"), `+${number(board.score - played * CARD_POINTS - bonus)}`],
    [gettext("Stock"), `+${number(bonus)}`],
    [gettext("Score"), number(board.score)],
  ];
  setChildren(
    find("dl", panel),
    cells.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value))),
  );
  const time = duration(elapsedMs);
  const facts = [
    board.timed === false ? gettext("{time}, offline: no best time", { time }) : time,
    ngettext("{count} move", "{count} moves", board.moves),
    gettext("longest chain {length}", { length: board.longest_chain }),
  ];
  setText(find(".ending-facts", panel), facts.join(" · "));
}

/** @type {(actions: Actions, board: Board) => void} */
function offerChoices(actions, board) {
  const { daily, hole } = board;
  /** @type {Record<string, unknown>} Whether each is offered; for a link, its address. */
  const choices = {
    deal: board.kind === "ordinary",
    home: board.kind === "practice" && "/",
    "hand-in": hole && !hole.handed_in,
    next:
      hole?.handed_in &&
      hole.number < hole.holes &&
      `/round/${hole.round}/play/?hole=${hole.number + 1}`,
    scorecard: hole?.handed_in && `/round/${hole.round}/`,
    share: daily || !board.sealed,
    undo: board.status === "stuck" && !actions.session.game?.refusal(UNDO),
    leaderboards: daily && `/daily/${daily.date}/?rules=${board.rules}`,
    review: (!hole || hole.handed_in) && `/review/${board.game}/`,
  };
  const controls = findAll("[data-choice]", panel);
  for (const control of controls) {
    const choice = choices[control.dataset.choice ?? ""];
    control.hidden = !choice;
    if (choice && control instanceof HTMLAnchorElement) control.href = String(choice);
  }
  const first = controls.find((control) => !control.hidden);
  for (const control of controls) control.classList.toggle("primary", control === first);
  find('[data-choice="share"]').onclick = async () =>
    (await isOnServer(actions)) && shareGame(actions, shared);
  /** @type {HTMLAnchorElement} */
  const review = find('[data-choice="review"]');
  review.onclick = async (event) => {
    if (actions.session.game?.isSettled && !actions.link.isCutOff) return;
    event.preventDefault();
    if (await isOnServer(actions)) location.assign(review.href);
  };
}

/** @param {Actions} actions Waits for the server to have the game, or says why it cannot. */
async function isOnServer({ link }) {
  if (await link.settled()) return true;
  const text = gettext("That needs the server, which is out of reach.");
  shared.replaceChildren(make("p", { role: "alert" }, text));
  return false;
}

find(".close", panel).addEventListener("click", () => setOpen(false));
reopener.addEventListener("click", () => setOpen(true));
panel.addEventListener("keydown", (event) => event.key === "Escape" && setOpen(false));
// The panel must never cover the card that has the focus.
find(".cards").addEventListener("focusin", ({ target }) => {
  if (!panel.hidden && target instanceof Element && target.matches("button:focus-visible"))
    setOpen(false);
});
