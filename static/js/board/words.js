/** The game in words, for the scoreboard and for screen readers. */

/** @import { Board, Position, Rules } from "./types.js" */
import { cardName } from "../lib/cards.js";
import { cardPoints, cardsLeft, DRAW, fits, waste } from "./rules.js";

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Rules} rules */
export const rulesName = (rules) => (rules === "classic" ? "Classic" : "Relaxed");

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/** @param {string} date A UTC day, which must not pass through the device's zone. */
function dayName(date) {
  const month = Number(date.slice(5, 7)) - 1;
  return `${Number(date.slice(8))} ${"JanFebMarAprMayJunJulAugSepOctNovDec".slice(month * 3, month * 3 + 3)}`;
}

/**
 * What game this is: a title and the facts under it.
 * @param {Board} board
 * @returns {[string, ...string[]]}
 */
export function heading(board) {
  const { daily, hole } = board;
  const rules = rulesName(board.rules);
  if (hole) return [`Hole ${hole.number} of ${hole.holes}`, rules, `${cardsLeft(board)} left`];
  if (board.kind === "practice") return ["Practice", rules, "Counts for nothing"];
  if (!daily) return [rules, `Deal ${board.deal}`];
  const standing = !daily.ranked ? "Unranked" : daily.clean ? "Clean" : "Not clean";
  return [`Daily, ${dayName(daily.date)}`, rules, `Par ${daily.par}`, standing];
}

/** @type {(position: Position, column: number) => string} */
export function columnLabel(position, column) {
  const card = position.columns[column]?.at(-1);
  const state = card ? cardName(card) + (fits(position, card) ? ", playable" : "") : "empty";
  return `Column ${column + 1}: ${state}`;
}

/** @param {Position} position */
function choices(position) {
  const plays = position.columns.flatMap((column, at) => {
    const card = column.at(-1);
    return card && fits(position, card) ? [`${cardName(card)} in column ${at + 1}`] : [];
  });
  return plays.length ? `You can play ${plays.join(", ")}.` : "No card plays.";
}

/** @param {Position} position */
function wasteText(position) {
  const top = waste(position);
  return `Waste: ${top ? cardName(top) : "being drawn"}.`;
}

/** @param {Board} board */
export function positionText(board) {
  const columns = board.columns.map((column, at) => {
    const [exposed = "empty", ...buried] = column.map(cardName).reverse();
    return `Column ${at + 1}: ${exposed}${buried.length ? `, over ${buried.join(", ")}` : ""}.`;
  });
  const counts = `${board.stock} in the stock, ${cardsLeft(board)} in the columns.`;
  return [wasteText(board), choices(board), counts, `Score ${board.score}.`, ...columns].join(" ");
}

/**
 * What happened between two boards; nothing while a drawn card is still face down.
 * @param {Board | null} before
 * @param {Board} after
 */
export function changeText(before, after) {
  const top = waste(after);
  if (!top) return "";
  const situation = `${wasteText(after)} ${choices(after)}`;
  if (before?.game !== after.game) return `${heading(after).join(", ")}. ${situation}`;
  if (after.moves < before.moves)
    return `${after.moves ? "Undone" : "Back at the deal"}. ${situation}`;
  if (after.moves === before.moves && top === waste(before)) return "";
  const source = after.line.charAt(after.moves - 1);
  if (source === DRAW)
    return `Drew ${cardName(top)}. ${after.stock} in the stock. ${choices(after)}`;
  const next = after.columns[Number(source)]?.at(-1);
  const uncovered = next ? `Uncovered ${cardName(next)}.` : "Column cleared.";
  return `Played ${cardName(top)} for ${cardPoints(after.chain)}. ${uncovered} ${choices(after)}`;
}
