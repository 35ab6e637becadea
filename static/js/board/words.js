/** The game in words, for the notice line and for screen readers. */

/** @import { Position, Shown, Step } from "./types.js" */
import { cardsLeft, DRAW, faultOf, fits, playableColumns, waste } from "../engine/position.js";
import { cardPoints } from "../engine/rules.js";
import { cardName, rankName } from "../lib/cards.js";
import { list, RULES_NAMES } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** @type {(position: Position, column: number) => string} */
const exposedName = (position, column) => cardName(position.columns[column].at(-1) ?? "");

/** @type {(position: Position, column: number) => string} */
export function columnLabel(position, column) {
  const card = position.columns[column].at(-1);
  const values = { column: column + 1, card: card ? cardName(card) : "" };
  if (!card) return gettext("Column {column}: empty", values);
  if (fits(position, card)) return gettext("Column {column}: {card}, playable", values);
  return gettext("Column {column}: {card}", values);
}

/** @param {Position} position */
function choices(position) {
  const plays = playableColumns(position).map((at) =>
    gettext("{card} in column {column}", { card: exposedName(position, at), column: at + 1 }),
  );
  if (plays.length === 0) return gettext("No card plays.");
  return gettext("You can play {cards}.", { cards: plays.join(", ") });
}

/** @param {Position} position */
function wasteText(position) {
  const top = waste(position);
  return top ? gettext("Waste: {card}.", { card: cardName(top) }) : gettext("Waste: being drawn.");
}

/** @param {Position} position */
const stockText = ({ stock }) => ngettext("{count} in the stock.", "{count} in the stock.", stock);

/** @type {(position: Position, tellsScore?: boolean) => string} */
export function positionText(position, tellsScore = true) {
  const columns = position.columns.map((cards, at) => {
    const [card, ...under] = cards.map(cardName).reverse();
    const values = { column: at + 1, card, buried: under.join(", ") };
    if (under.length) return gettext("Column {column}: {card}, over {buried}.", values);
    return `${columnLabel(position, at)}.`;
  });
  const counts = gettext("{stock} in the stock, {left} in the columns.", {
    stock: position.stock,
    left: cardsLeft(position),
  });
  const score = tellsScore ? [gettext("Score {score}.", { score: position.score })] : [];
  return [wasteText(position), choices(position), counts, ...score, ...columns].join(" ");
}

/**
 * What happened between two positions; nothing while a drawn card is still face down.
 * @param {Shown | null} before
 * @param {Shown} after
 * @param {boolean} tellsPoints
 */
export function changeText(before, after, tellsPoints) {
  const top = waste(after);
  if (!top) return "";
  const situation = `${wasteText(after)} ${choices(after)}`;
  if (before?.game !== after.game) return situation;
  if (after.moves < before.moves) {
    return `${after.moves ? gettext("Undone.") : gettext("Back at the deal.")} ${situation}`;
  }
  if (after.moves === before.moves && top === waste(before)) return "";
  const [source, card] = [after.line.charAt(after.moves - 1), cardName(top)];
  if (source === DRAW) {
    return [gettext("Drew {card}.", { card }), stockText(after), choices(after)].join(" ");
  }
  const next = after.columns[Number(source)]?.at(-1);
  return [
    tellsPoints
      ? gettext("Played {card} for {points}.", { card, points: cardPoints(after.chain) })
      : gettext("Played {card}.", { card }),
    next ? gettext("Uncovered {card}.", { card: cardName(next) }) : gettext("Column cleared."),
    choices(after),
  ].join(" ");
}

/** @param {Position} position What the player can do in it. */
export function wayForward(position) {
  if (!waste(position)) return "";
  const ranks = playableColumns(position).map((at) => rankName(position.columns[at].at(-1) ?? ""));
  if (ranks.length) {
    return gettext("Playable now: {ranks}.", { ranks: list([...new Set(ranks)], "disjunction") });
  }
  return position.stock ? gettext("No card plays, so draw.") : gettext("No moves are left.");
}

/** @param {Position} position How it ended. */
export function outcomeText({ status, stock }) {
  if (status !== "won") return gettext("Out of moves.");
  return stock
    ? ngettext("With {count} card to spare.", "With {count} cards to spare.", stock)
    : gettext("With the stock all spent.");
}

/** @param {number} [score] A friend's, from the address. */
export const beatText = (score) => (score ? gettext("Beat {score}", { score }) : "");

/** @type {(position: Position, card: string) => string} */
export const coveredText = (position, card) =>
  `${gettext("Still covered: {card}.", { card: cardName(card) })} ${wayForward(position)}`;

/**
 * Why the rules refuse a step, and what can be done instead; null if they allow it.
 * @type {(position: Position & {sealed?: boolean}, step: Step) => string | null}
 */
export function faultText(position, step) {
  if (step === DRAW && position.sealed && position.pile.includes(null)) {
    return gettext("The card you drew has to turn over first.");
  }
  const fault = faultOf(position, step);
  if (!fault) return null;
  if (fault === "no_undo") return gettext("There is nothing to undo.");
  if (fault === "no_redo") return gettext("There is nothing to redo.");
  if (position.status === "won") return gettext("This game is won.");
  const why = {
    won: () => gettext("This game is won."),
    no_stock: () => gettext("The stock is empty."),
    empty_column: () => gettext("Column {column} is empty.", { column: Number(step) + 1 }),
    no_fit: () => misfitText(position, position.columns[Number(step)].at(-1) ?? ""),
  };
  return `${why[fault]()} ${wayForward(position)}`;
}

/** @type {(position: Position, card: string) => string} */
function misfitText(position, card) {
  const top = waste(position) ?? "";
  if (position.rules === "strict" && top[0] === "K") {
    return gettext("In Strict, nothing plays on a King.");
  }
  if (["AK", "KA"].includes(card[0] + top[0])) {
    const rules = RULES_NAMES[position.rules];
    return gettext("In {rules}, Ace and King are not neighbours.", { rules });
  }
  return gettext("{rank} does not go on {top}.", { rank: rankName(card), top: rankName(top) });
}
