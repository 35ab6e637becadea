/** The panel at the end of a game. It is not modal: Undo and the other controls stay in reach. */

import { find, findAll, make, setText } from "../lib/dom.js";
import { count as counted, duration } from "../lib/format.js";
/** @import { Bests, Board } from "./types.js" */
import { share } from "../lib/share.js";
import { celebrate } from "./celebration.js";
import { stock } from "./layout.js";
import { announce } from "./notice.js";
import { CARD_POINTS, cardsLeft, refusal, STOCK_POINTS } from "./rules.js";

const PAR_STROKES = 5;

const panel = find(".ending");
const reopener = find(".show-ending");
/** Which ending is on show, so that the same board again neither reopens nor repeats it. */
let shown = "";
let focusBefore = stock;

/**
 * @param {Board} board
 * @param {Bests | undefined} record
 * @param {boolean} isFresh Whether it ended just now, in front of the player.
 */
export function showEnding(board, record, isFresh) {
  const isOver = board.status !== "playing" || board.hole?.handed_in;
  const ending = isOver ? [board.game, board.status, board.hole?.handed_in].join() : "";
  const isNew = ending !== shown;
  shown = ending;
  if (!isOver) {
    if (isNew) setOpen(false);
    return;
  }
  const [title, outcome] = verdict(board);
  const summary = [outcome, ...honours(board, record)].join(" ");
  setText(find("h2", panel), title);
  setText(find(".ending-summary", panel), summary);
  showBreakdown(board);
  offerChoices(board);
  if (!isNew) return;
  find(".shared", panel).replaceChildren();
  setOpen(true);
  announce(`${title} ${summary} Score ${board.score}.`);
  if (isFresh && board.status === "won" && !board.hole?.handed_in) celebrate(board);
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  const active = document.activeElement;
  const hadFocus = panel.contains(active) || active === reopener;
  panel.hidden = !isOpen;
  reopener.hidden = isOpen || !shown;
  if (isOpen) {
    if (!hadFocus && active instanceof HTMLElement && active.matches("button"))
      focusBefore = active;
    // The panel and not a button, which a Space meant for the stock would press.
    panel.focus({ preventScroll: true });
  } else if (hadFocus) (shown ? reopener : focusBefore).focus({ preventScroll: true });
}

/** @type {(difference: number, more: string, less: string) => string} */
function againstPar(difference, more, less) {
  return difference
    ? `${Math.abs(difference)} ${difference > 0 ? more : less} par`
    : "Level with par";
}

/**
 * @param {Board} board
 * @returns {[string, string]}
 */
function verdict(board) {
  const { daily, hole } = board;
  const left = cardsLeft(board);
  const title = left ? "Out of moves." : "Course cleared!";
  if (hole) {
    const strokes = left || -board.stock;
    const result = counted(strokes, "stroke").replace("-", "−");
    const par = againstPar(strokes - PAR_STROKES, "over", "under");
    if (hole.handed_in) return [`${result}.`, `${par} on hole ${hole.number} of ${hole.holes}.`];
    return [title, `Hand in for ${result}. ${par}.`];
  }
  const cards = left ? `${counted(left, "card")} left. ` : "";
  if (daily) {
    const par = againstPar(board.score - daily.par, "points above", "points below");
    const note = board.score === daily.perfect ? " A perfect score." : "";
    return [title, `${cards}${par} (${daily.par}).${note}`];
  }
  if (board.kind === "practice") return [title, `${cards}Practice counts for nothing.`];
  const spare = board.stock
    ? `With ${counted(board.stock, "card")} to spare.`
    : "With the stock all spent.";
  return [title, left ? `${cards}Undo is free.` : spare];
}

/** @type {(board: Board, record: Bests | undefined) => string[]} */
function honours({ kind, rules, score, status }, record) {
  if (!record || kind !== "ordinary") return [];
  const { played, streak, best_score } = record[rules];
  return [
    played > 1 && score === best_score ? "Your best score." : "",
    status === "won" && streak > 1 ? `${streak} wins in a row.` : "",
  ].filter(Boolean);
}

/** @param {Board} board */
function showBreakdown(board) {
  const played = board.line.slice(0, board.moves).replaceAll("d", "").length;
  const bonus = board.status === "won" ? board.stock * STOCK_POINTS : 0;
  const cells = [
    [counted(played, "card"), played * CARD_POINTS],
    ["Chains", `+${board.score - played * CARD_POINTS - bonus}`],
    ["Stock", `+${bonus}`],
    ["Score", board.score],
  ];
  find("dl", panel).replaceChildren(
    ...cells.map(([name, value]) =>
      make("div", {}, make("dt", {}, `${name}`), make("dd", {}, `${value}`)),
    ),
  );
  const facts = [
    duration(board.elapsed_ms),
    counted(board.moves, "move"),
    `longest chain ${board.longest_chain}`,
  ];
  setText(find(".ending-facts", panel), facts.join(" · "));
}

/** @param {Board} board */
function offerChoices(board) {
  const { daily, hole } = board;
  const isStuck = board.status === "stuck";
  /** @type {Record<string, unknown>} Whether each is offered; for a link, its address. */
  const choices = {
    deal: board.kind === "ordinary",
    "hand-in": hole && !hole.handed_in,
    next: hole?.handed_in && hole.number < hole.holes && `/round/${hole.round}/play/`,
    share: daily?.share,
    undo: isStuck && !refusal(board, { type: "undo" }),
    scorecard: hole?.handed_in && `/round/${hole.round}/`,
    leaderboards: daily && `/daily/${daily.date}/`,
    review: (!hole || hole.handed_in) && `/review/${board.game}/`,
    home: board.kind === "practice" && "/",
  };
  const controls = findAll("[data-choice]", panel);
  for (const control of controls) {
    const choice = choices[control.dataset.choice ?? ""];
    control.hidden = !choice;
    if (choice && control instanceof HTMLAnchorElement) control.href = String(choice);
  }
  const first = controls.find((control) => !control.hidden);
  for (const control of controls) control.classList.toggle("primary", control === first);
  find('[data-choice="share"]').onclick = () =>
    share(daily?.share ?? "", `${location.origin}/daily/${daily?.date}/`, find(".shared", panel));
}

find(".close", panel).addEventListener("click", () => setOpen(false));
reopener.addEventListener("click", () => setOpen(true));
panel.addEventListener("keydown", (event) => event.key === "Escape" && setOpen(false));
// The panel must never cover the card that has the focus.
find(".cards").addEventListener("focusin", ({ target }) => {
  if (!panel.hidden && target instanceof Element && target.matches(":focus-visible"))
    setOpen(false);
});
