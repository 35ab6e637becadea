/**
 * The shapes that the board's modules share. Only the type checker reads this file.
 *
 * @typedef {import("../engine/rules.js").Rules} Rules
 * @typedef {import("../engine/position.js").Position} Position
 * @typedef {import("../engine/position.js").Step} Step
 * @typedef {import("../lib/format.js").Level} Level
 * @typedef {Position & {game: string}} Shown Another `game` is dealt out; the same one is moved.
 *
 * @typedef {object} Daily
 * @property {string} date
 * @property {number} par The coach's score.
 * @property {number} perfect
 * @property {boolean} ranked
 * @property {boolean} clean
 * @property {string | null} share
 *
 * @typedef {{round: string, number: number, holes: number, handed_in: boolean}} Hole
 *
 * @typedef {object} Details
 * @property {number} version
 * @property {"ordinary" | "daily" | "hole" | "practice"} kind
 * @property {string | null} deal
 * @property {Level | null} level
 * @property {number} elapsed_ms
 * @property {boolean} timed
 * @property {boolean} won_before
 * @property {boolean} at_stake
 * @property {boolean} sealed
 * @property {Daily | null} daily
 * @property {Hole | null} hole
 *
 * @typedef {Shown & Details} Board As in docs/protocol.md, with the engine's `upcoming`.
 *
 * @typedef {{type: string, card?: string, moves?: number}} Command
 * @typedef {Command & {id: string, version?: number}} Queued
 *
 * @typedef {object} Start What the page's address asks for.
 * @property {"current" | "deal" | "daily" | "game" | "hole"} kind
 * @property {Rules} rules
 * @property {Level} [level] For a first game, if the server has to deal one.
 * @property {string} [deal]
 * @property {number} [beat] A friend's score on that deal.
 * @property {string} [date]
 * @property {string} [game]
 * @property {string} [round]
 * @property {number} [hole]
 */

export {};
