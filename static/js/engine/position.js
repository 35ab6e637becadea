/** A position with its past and its undone future, and the steps that lead to the next one. */

/** @import { Rules } from "./rules.js" */
import { canPlay, chainPoints, RANKS, STOCK_POINTS } from "./rules.js";

/**
 * @typedef {object} Position Never changed in place. Its fields are named as in docs/protocol.md.
 * @property {Rules} rules
 * @property {string[][]} columns Each lists its exposed card last.
 * @property {(string | null)[]} pile The waste from the bottom up. Null is a face not yet known.
 * @property {(string | null)[]} upcoming The stock, next draw first. A sealed deal has only nulls.
 * @property {number} stock How many cards the stock holds.
 * @property {string} line A character a move. The first `moves` are made; the rest can be redone.
 * @property {number} moves
 * @property {number} score
 * @property {number} chain
 * @property {number} longest_chain
 * @property {"playing" | "won" | "stuck"} status
 *
 * @typedef {string} Step "0" to "6" for a play from that column, DRAW, UNDO, REDO or a `rewind`.
 * @typedef {"empty_column" | "no_fit" | "won" | "no_stock" | "no_undo" | "no_redo"} Fault
 */

export const DRAW = "d";
export const UNDO = "u";
export const REDO = "r";
/** @param {number} moves How many stay made. */
export const rewind = (moves) => `(${moves})`;
export const RESTART = rewind(0);

const COLUMNS = 7;
const COLUMN_CARDS = 35;

/** @type {(text: string) => Step[]} */
export const splitSteps = (text) => text.match(/\(\d+\)|./g) ?? [];

/**
 * Any position, as the start of a game.
 * @param {{rules: Rules, columns: string[][], waste: string | null, stock: Deck}} layout
 * @returns {Position}
 */
export function arranged({ rules, columns, waste, stock }) {
  return withTotals({ rules, columns, pile: [waste], upcoming: stock, line: "", moves: 0 });
}

/** @typedef {(string | null)[]} Deck In dealing order. Null is a stock card not yet seen. */

/** @type {(deck: Deck, rules: Rules) => Position} */
export function dealt(deck, rules) {
  const columns = Array.from({ length: COLUMNS }, (_, column) =>
    deck
      .slice(0, COLUMN_CARDS)
      .flatMap((card, at) => (card && at % COLUMNS === column ? card : [])),
  );
  const [waste, ...stock] = deck.slice(COLUMN_CARDS);
  return arranged({ rules, columns, waste, stock });
}

/**
 * The deck that a game was dealt from, as far as one of its boards shows it.
 * @param {Omit<Position, "upcoming">} board
 * @param {string[]} stock The stock's cards, or none if they are secret.
 * @returns {Deck}
 */
export function deckOf(board, stock) {
  const now = {
    ...board,
    upcoming: Array.from({ length: board.stock }, (_, at) => stock[at] ?? null),
  };
  const { columns, pile, upcoming } = board.moves ? after(now, RESTART) : now;
  const cardAt = (/** @type {number} */ at) => columns[at % COLUMNS][Math.floor(at / COLUMNS)];
  return [...Array.from({ length: COLUMN_CARDS }, (_, at) => cardAt(at)), ...pile, ...upcoming];
}

/** @type {(deck: Deck, rules: Rules, line: string, moves: number) => Position} */
export const replayed = (deck, rules, line, moves) =>
  afterAll({ ...dealt(deck, rules), line }, line.slice(0, moves));

/** @param {Pick<Position, "columns">} position */
export const cardsLeft = (position) => position.columns.flat().length;

/** @param {Position} position */
export const strokes = (position) => cardsLeft(position) || 0 - position.stock;

/** @param {Pick<Position, "pile">} position */
export const waste = (position) => position.pile.at(-1) ?? null;

/** @typedef {Pick<Position, "rules" | "columns" | "pile">} FaceUp */

/** @type {(position: FaceUp, card: string | undefined) => boolean} */
export function fits(position, card) {
  const top = waste(position);
  return !!card && !!top && canPlay(position.rules, card, top);
}

/** @param {FaceUp} position */
export const playableColumns = (position) =>
  position.columns.flatMap((column, at) => (fits(position, column.at(-1)) ? [at] : []));

/**
 * For each rank, how many of its cards have not been seen.
 * @type {(position: FaceUp) => [string, number][]}
 */
export function unseen(position) {
  const seen = [...position.columns.flat(), ...position.pile];
  return [...RANKS].map((rank) => [rank, 4 - seen.filter((card) => card?.[0] === rank).length]);
}

/**
 * How many of the moves stay made after a step.
 * @type {(position: Position, step: Step) => number}
 */
function movesKept({ moves }, step) {
  if (step === UNDO) return moves - 1;
  return step[0] === "(" ? Number(step.slice(1, -1)) : moves;
}

/** @type {(position: Position, step: Step) => boolean} */
export const takesBackDraw = (position, step) =>
  position.line.slice(movesKept(position, step), position.moves).includes(DRAW);

/**
 * Why a step is illegal, or null. A play on an unknown face is allowed until the face is known, so
 * that a fast player of a sealed deal never waits for the network.
 * @type {(position: Position, step: Step) => Fault | null}
 */
export function faultOf(position, step) {
  if (step === REDO) return position.moves < position.line.length ? null : "no_redo";
  if (step === DRAW) return position.status === "won" ? "won" : position.stock ? null : "no_stock";
  if (step === UNDO || step[0] === "(") {
    const kept = movesKept(position, step);
    return kept >= 0 && kept < position.moves ? null : "no_undo";
  }
  const card = position.columns[Number(step)]?.at(-1);
  if (!card) return "empty_column";
  return !waste(position) || fits(position, card) ? null : "no_fit";
}

/**
 * The position after a legal step. Fields that the engine does not know are carried over.
 * @type {<T extends Position>(position: T, step: Step) => T}
 */
export function after(position, step) {
  const fault = faultOf(position, step);
  if (fault) throw new RangeError(`Illegal step ${step}: ${fault}`);
  let { line, moves } = position;
  const columns = position.columns.map((column) => [...column]);
  const [pile, upcoming] = [[...position.pile], [...position.upcoming]];
  const kept = movesKept(position, step);
  if (kept === moves) {
    const source = step === REDO ? line[moves] : step;
    if (line[moves] !== source) line = line.slice(0, moves) + source;
    pile.push((source === DRAW ? upcoming.shift() : columns[Number(source)].pop()) ?? null);
    moves += 1;
  } else {
    while (moves > kept) {
      const [source, card] = [line[--moves], pile.pop() ?? null];
      if (source === DRAW) upcoming.unshift(card);
      else if (card) columns[Number(source)].push(card);
    }
  }
  return { ...position, ...withTotals({ ...position, columns, pile, upcoming, line, moves }) };
}

/** @type {<T extends Position>(position: T, steps: string) => T} */
export const afterAll = (position, steps) => splitSteps(steps).reduce(after, position);

/**
 * Everything else follows from the cards and the line, so an undo restores it exactly.
 * @param {FaceUp & Pick<Position, "upcoming" | "line" | "moves">} cards
 * @returns {Position}
 */
function withTotals(cards) {
  const stock = cards.upcoming.length;
  const made = cards.line.slice(0, cards.moves);
  const chains = made.split(DRAW).map((chain) => chain.length);
  const isWon = cardsLeft(cards) === 0;
  const canMove = stock > 0 || !waste(cards) || playableColumns(cards).length > 0;
  const bonus = isWon ? STOCK_POINTS * stock : 0;
  return {
    ...cards,
    stock,
    score: chains.reduce((sum, length) => sum + chainPoints(length), bonus),
    chain: chains[chains.length - 1],
    longest_chain: Math.max(...chains),
    status: isWon ? "won" : canMove ? "playing" : "stuck",
  };
}
