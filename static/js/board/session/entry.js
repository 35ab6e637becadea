/** A game as the device holds it: the last state that the server confirmed, and the steps since. */

/** @import { Board, BoardView, Level, Position, Rules, Step } from "../types.js" */
import { numberedDeck } from "../../engine/deals.js";
import { after, afterAll, deckOf, faultOf, replayed, splitSteps } from "../../engine/position.js";
import { RULES } from "../../engine/rules.js";

/**
 * @typedef {{version: number, line: string, moves: number}} State
 *
 * @typedef {object} Deal
 * @property {Rules} rules
 * @property {string} deal Its number, or empty if the server dealt it.
 * @property {Level | null} level
 * @property {boolean} [shuffled] This device picked the number at random.
 * @property {(string | null)[]} [deck] If the server dealt it, the cards; null for an unseen one.
 * @property {BoardView} [board] And the server's last board, which has the facts of its kind.
 *
 * @typedef {object} Progress
 * @property {string} game
 * @property {string | null} owner
 * @property {number} order Entries are synced in this order.
 * @property {string | null} replaces The game that was given up for this one.
 * @property {number} [replacesVersion] That game's version then. If the server has a later one, the
 *   player never saw those moves, so the game is kept.
 * @property {Rules} [endsStreak] The win streak that giving that game up ended.
 * @property {string} steps Not yet confirmed. Each raises the version by one.
 * @property {{type: "hand_in", id: string, version: number}} [closing] Sent after the steps.
 * @property {number} since When the first of the steps was made.
 * @property {number} [played] When the last was.
 * @property {boolean} known The server has this game.
 * @property {boolean} timed As far as the server knows, its clock has seen the whole game.
 * @property {boolean} offline This device knows that the server's clock has missed some.
 * @property {boolean} won At least once.
 * @property {boolean} counted The server has counted that win.
 * @property {boolean} replaced
 * @property {number} elapsed
 *
 * @typedef {Deal & State & Progress} Entry Never changed in place.
 */

/** How long play may go unseen by the server's clock before the game counts as untimed. */
export const UNSEEN_MS = 4000;

export const UNTOUCHED = {
  replaces: null,
  version: 0,
  line: "",
  moves: 0,
  steps: "",
  since: 0,
  known: false,
  timed: true,
  offline: false,
  won: false,
  counted: false,
  replaced: false,
  elapsed: 0,
};

/** @type {WeakMap<Entry, Position>} So that a step replays nothing. */
const positions = new WeakMap();

/** @type {(entry: Entry, steps: string) => Position} */
export const positionAfter = ({ deck, deal, rules, line, moves }, steps) =>
  afterAll(replayed(deck ?? numberedDeck(deal), rules, line, moves), steps);

/** @param {Entry} entry */
export function positionOf(entry) {
  const position = positions.get(entry) ?? positionAfter(entry, entry.steps);
  positions.set(entry, position);
  return position;
}

/** @type {(entry: Entry) => State} The state that the server will have once it has every step. */
export function headOf(entry) {
  const { line, moves } = positionOf(entry);
  return { version: entry.version + splitSteps(entry.steps).length, line, moves };
}

/** @param {Entry} entry */
export const kindOf = (entry) => entry.board?.kind ?? "ordinary";

/** @param {Entry} entry */
export const boardOf = (entry) =>
  /** @type {Board} */ ({
    deal: entry.deal,
    ...entry.board,
    ...positionOf(entry),
    ...headOf(entry),
    game: entry.game,
    kind: kindOf(entry),
    level: entry.level,
    timed: entry.timed && !entry.offline,
    won_before: entry.won,
    closing: !!entry.closing,
  });

/** @param {Entry} entry `sync` replays a game from its number. Others go a step at a time. */
export const canSync = (entry) => !entry.deck;

/** @param {Entry} entry Whether the server has yet to hear something about it. */
export const isWaiting = ({ known, steps, closing, offline, timed }) =>
  !known || !!steps || !!closing || (offline && timed);

/** @param {Entry} entry Whether a new deal would end a win streak. */
export const isAtStake = (entry) =>
  (entry.version > 0 || !!entry.steps) && !entry.won && !entry.replaced;

/** @type {(entry: Entry, now: number) => boolean} */
export const isTimely = (entry, now) =>
  !entry.offline && (!entry.steps || Math.abs(now - entry.since) < UNSEEN_MS);

/** @type {(entry: Entry, step: Step, elapsed: number, now: number) => Entry} */
export function withStep(entry, step, elapsed, now) {
  const position = after(positionOf(entry), step);
  const since = entry.steps ? entry.since : now;
  const won = entry.won || position.status === "won";
  const next = { ...entry, steps: entry.steps + step, since, played: now, elapsed, won };
  positions.set(next, position);
  return next;
}

/**
 * The entry with its steps up to a state taken as confirmed; null if they do not pass through it.
 * @type {(entry: Entry, state: State) => Entry | null}
 */
export function rebased(entry, { version, line, moves }) {
  const [steps, count] = [splitSteps(entry.steps), version - entry.version];
  if (count < 0 || count > steps.length) return null;
  const there = count ? positionAfter(entry, steps.slice(0, count).join("")) : entry;
  if (there.line !== line || there.moves !== moves) return null;
  return { ...entry, version, line, moves, steps: steps.slice(count).join("") };
}

/**
 * The entry on the server's state, with those of its steps that are still legal.
 * @param {Entry} entry
 * @param {BoardView} board
 * @param {string[]} [stock] Its cards, if they are no secret.
 * @returns {Entry}
 */
export function withBoard(entry, board, stock = []) {
  const { version, line, moves, level, timed, won_before } = board;
  const replaced = entry.replaced || (version > 0 && !won_before && !board.at_stake);
  const confirmed = { version, line, moves, level, replaced, counted: won_before, known: true };
  const next = { ...entry, ...confirmed, timed: entry.timed && timed };
  const deck =
    entry.deck && deckOf(board, stock).map((card, at) => card ?? entry.deck?.[at] ?? null);
  const kept = deck ? withLegalSteps({ ...next, deck, board }) : next;
  return { ...kept, won: won_before || (entry.won && kept.steps === entry.steps && !!kept.steps) };
}

/**
 * A play on a card still face down may prove illegal. It is taken back, with all that followed it.
 * @param {Entry} entry
 */
function withLegalSteps(entry) {
  let [position, steps] = [positionAfter(entry, ""), ""];
  for (const step of splitSteps(entry.steps)) {
    if (faultOf(position, step)) return { ...entry, steps, closing: undefined };
    [position, steps] = [after(position, step), steps + step];
  }
  return entry;
}

/**
 * What this tab should hold once it sees that another has stored the same game. Local storage has
 * no locks, so the other may have written over a step that it had not yet seen.
 * @type {(mine: Entry, stored: Entry) => Entry}
 */
export function merged(mine, stored) {
  if (!mine.steps) return stored;
  const rest = rebased(mine, headOf(stored))?.steps;
  if (rest) {
    const { since } = stored.steps ? stored : mine;
    const [steps, won] = [stored.steps + rest, mine.won || stored.won];
    return withLegalSteps({ ...stored, steps, since, played: mine.played, won });
  }
  const head = headOf(mine);
  return stored.version > head.version || rebased(stored, head) ? stored : mine;
}

/** @type {(value: any) => boolean} Whether it is safe to send: one bad field would fail a batch. */
export const isEntry = (value) =>
  RULES.includes(value?.rules) &&
  [value.version, value.moves, value.order, value.elapsed].every(Number.isFinite) &&
  Number.isSafeInteger(value.played ?? value.since) &&
  [value.game, value.deal, value.line, value.steps].every((text) => typeof text === "string") &&
  /^[\w-]+ [0-6d]* ([0-6dur]|\(\d+\))*$/.test([value.game, value.line, value.steps].join(" ")) &&
  (value.deck ? !!value.board && isPlayable(value) : /^[1-9]\d{0,19}$/.test(value.deal));

/** @param {Entry} entry A damaged one is still synced, for the server to refuse, but never shown. */
export function isPlayable(entry) {
  try {
    return !!positionOf(entry);
  } catch {
    return false;
  }
}
