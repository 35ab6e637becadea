/** An ordinary game as the device holds it: the last confirmed state, and the steps made since. */

/** @import { Board, Level, Position, Rules, Step } from "../types.js" */
import { numberedDeck } from "../../engine/deals.js";
import { after, afterAll, replayed, splitSteps } from "../../engine/position.js";
import { RULES } from "../../engine/rules.js";

/**
 * @typedef {{version: number, line: string, moves: number}} State
 * @typedef {{rules: Rules, deal: string, level: Level | null}} Deal
 *
 * @typedef {object} Progress
 * @property {string} game
 * @property {string | null} owner
 * @property {number} order Entries are synced in this order.
 * @property {string | null} replaces The game that was given up for this one.
 * @property {number} [replacesVersion] Its version then. Had it moved on elsewhere, nobody gave that up.
 * @property {string} steps Not yet confirmed. Each raises the version by one.
 * @property {number} since When the first of them was made.
 * @property {boolean} known The server has this game.
 * @property {boolean} timed The server's clock has seen all of it, as far as the server knows.
 * @property {boolean} offline It has not, as this device knows.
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

/** @type {Map<string, {key: string, position: Position}>} Each game's last, so a step replays nothing. */
const latest = new Map();
/** @param {Entry} entry */
const keyOf = ({ rules, deal, line, moves, steps }) => [rules, deal, line, moves, steps].join();

/** @type {(entry: Entry, steps: string) => Position} */
export const positionAfter = ({ deal, rules, line, moves }, steps) =>
  afterAll(replayed(numberedDeck(deal), rules, line, moves), steps);

/** @param {Entry} entry */
export function positionOf(entry) {
  const [key, last] = [keyOf(entry), latest.get(entry.game)];
  const position = last?.key === key ? last.position : positionAfter(entry, entry.steps);
  latest.set(entry.game, { key, position });
  return position;
}

/** @type {(entry: Entry) => State} The state that the server will have once it has every step. */
export function headOf(entry) {
  const { line, moves } = positionOf(entry);
  return { version: entry.version + splitSteps(entry.steps).length, line, moves };
}

/** @param {Entry} entry */
export const needsSync = (entry) => !entry.known || !!entry.steps || (entry.offline && entry.timed);

/** @param {Entry} entry Whether a new deal would end a win streak. */
export const isAtStake = (entry) =>
  (entry.version > 0 || !!entry.steps) && !entry.won && !entry.replaced;

/** @type {(entry: Entry, now: number) => boolean} */
export const isTimely = (entry, now) =>
  !entry.offline && (!entry.steps || Math.abs(now - entry.since) < UNSEEN_MS);

/** @type {(entry: Entry, step: Step, now: number) => Entry} */
export function withStep(entry, step, now) {
  const position = after(positionOf(entry), step);
  const since = entry.steps ? entry.since : now;
  const won = entry.won || position.status === "won";
  const next = { ...entry, steps: entry.steps + step, since, won };
  latest.set(next.game, { key: keyOf(next), position });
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

/** @type {(entry: Entry, board: Board) => Entry} The entry on the server's state, steps kept. */
export function withBoard(entry, board) {
  const { version, line, moves, level = null, timed = true, won_before = false } = board;
  const replaced = entry.replaced || (version > 0 && !won_before && !board.at_stake);
  const won = won_before || (entry.won && !!entry.steps);
  const confirmed = { version, line, moves, level, counted: won_before, known: true };
  return { ...entry, ...confirmed, timed: entry.timed && timed, replaced, won };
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
    return { ...stored, steps: stored.steps + rest, since, won: mine.won || stored.won };
  }
  const head = headOf(mine);
  return stored.version > head.version || rebased(stored, head) ? stored : mine;
}

/** @type {(value: any) => boolean} Whether it is safe to send: one bad field would fail a batch. */
export const isEntry = (value) =>
  RULES.includes(value?.rules) &&
  [value.version, value.moves, value.order, value.elapsed].every(Number.isFinite) &&
  [value.game, value.deal, value.line, value.steps].every((text) => typeof text === "string") &&
  /^[\w-]+ [1-9]\d{0,19} [0-6d]* ([0-6dur]|\(\d+\))*$/.test(
    [value.game, value.deal, value.line, value.steps].join(" "),
  );
