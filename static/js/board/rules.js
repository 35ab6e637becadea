/** Enough of the rules to show a move before the server confirms it. The server has the last word. */

/** @import { Board, Command, Position } from "./types.js" */
import { cardName, RANKS, rankName } from "../lib/cards.js";

export const DRAW = "d";
export const CARD_POINTS = 10;
const CHAIN_STEP_POINTS = 5;
export const STOCK_POINTS = 5;

/** @param {number} place The card's place in its chain, from 1. */
export const cardPoints = (place) => CARD_POINTS + CHAIN_STEP_POINTS * (place - 1);

/** @param {Position} position */
export const cardsLeft = (position) => position.columns.flat().length;

/** @param {Position} position */
export const waste = (position) => position.pile.at(-1) ?? null;

/**
 * The ranks that play on the waste; none while its face is unknown.
 * @param {Position} position
 */
export function neighbours(position) {
  const top = waste(position);
  if (!top) return [];
  const rank = RANKS.indexOf(top.charAt(0));
  return [rank - 1, rank + 1]
    .map((next) => RANKS.charAt(position.rules === "relaxed" ? (next + 13) % 13 : next))
    .filter(Boolean);
}

/** @type {(position: Position, card: string | undefined) => boolean} */
export const fits = (position, card) => !!card && neighbours(position).includes(card.charAt(0));

/**
 * How many moves stand after an undo, a restart or a rewind; for other commands, all of them.
 * @param {Position} position
 * @param {Command} command
 */
function movesKept(position, { type, moves = 0 }) {
  if (type === "undo") return position.moves - 1;
  return type === "restart" || type === "rewind" ? moves : position.moves;
}

/** @type {(position: Position, command: Command) => boolean} */
export const takesBackDraw = (position, command) =>
  position.line.slice(movesKept(position, command), position.moves).includes(DRAW);

/**
 * Why a command cannot be carried out, or null. A play on a card still face down gets the benefit
 * of the doubt, so that a fast player never waits for the network.
 * @param {Board} board
 * @param {Command} command
 * @returns {string | null}
 */
export function refusal(board, command) {
  const { type, card = "" } = command;
  if (type === "new") return null;
  if (board.hole?.handed_in) return "This hole has been handed in.";
  if (type === "hand_in") return null;
  if (type === "redo") return board.moves < board.line.length ? null : "There is nothing to redo.";
  if (type === "play") return playRefusal(board, card);
  if (type === "draw") {
    if (cardsLeft(board) === 0) return "This game is won.";
    return board.stock > 0 ? null : "The stock is empty.";
  }
  if (board.moves === 0) return "There is nothing to undo.";
  return board.hole && takesBackDraw(board, command) ? "In a round, a draw is final." : null;
}

/** @type {(position: Position, card: string) => string | null} */
function playRefusal(position, card) {
  if (!position.columns.some((column) => column.at(-1) === card)) {
    return `The ${cardName(card)} is covered. Play from the foot of a column.`;
  }
  const top = waste(position);
  if (!top || fits(position, card)) return null;
  const ranks = card.charAt(0) + top.charAt(0);
  if (ranks === "AK" || ranks === "KA") return "In Classic, Ace and King are not neighbours.";
  const wanted = neighbours(position).map(
    (rank) => `${"A8".includes(rank) ? "an" : "a"} ${rankName(rank)}`,
  );
  return `The ${rankName(card)} does not go on the ${rankName(top)}. Play ${wanted.join(" or ")}.`;
}

/**
 * The board as it should be after a command that has no refusal. An ending is left to the server.
 * @param {Board} board
 * @param {Command} command
 * @returns {Board}
 */
export function predict(board, command) {
  const { type, card } = command;
  if (type === "new" || type === "hand_in") return board;
  const next = { ...board, columns: board.columns.map((c) => [...c]), pile: [...board.pile] };
  if (type === "draw") advance(next, DRAW);
  else if (type === "redo") advance(next, next.line.charAt(next.moves));
  else if (type === "play") advance(next, String(next.columns.findIndex((c) => c.at(-1) === card)));
  else while (next.moves > movesKept(board, command)) retreat(next);

  const chains = next.line
    .slice(0, next.moves)
    .split(DRAW)
    .map((chain) => chain.length);
  const points = chains.reduce((sum, n) => sum + (n * (cardPoints(1) + cardPoints(n))) / 2, 0);
  next.score = points + (cardsLeft(next) ? 0 : STOCK_POINTS * next.stock);
  next.chain = chains.at(-1) ?? 0;
  next.status = "playing";
  next.at_stake ||= board.kind === "ordinary" && board.version === 0;
  return next;
}

/** @type {(position: Position, source: string) => void} */
function advance(position, source) {
  if (position.line.charAt(position.moves) !== source) {
    position.line = position.line.slice(0, position.moves) + source;
  }
  position.moves += 1;
  if (source === DRAW) position.stock -= 1;
  position.pile.push(position.columns[Number(source)]?.pop() ?? null);
}

/** @param {Position} position */
function retreat(position) {
  position.moves -= 1;
  const source = position.line.charAt(position.moves);
  const card = position.pile.pop();
  if (source === DRAW) position.stock += 1;
  else if (card) position.columns[Number(source)]?.push(card);
}

/**
 * For each rank, how many of its cards have not been seen.
 * @param {Position} position
 * @returns {[string, number][]}
 */
export function unseen(position) {
  const seen = [...position.columns.flat(), ...position.pile];
  return [...RANKS].map((rank) => [rank, 4 - seen.filter((card) => card?.[0] === rank).length]);
}
