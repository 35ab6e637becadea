/**
 * The shapes that the board's modules share. Only the type checker reads this file.
 *
 * @typedef {import("../engine/rules.js").Rules} Rules
 * @typedef {import("../engine/position.js").Position} Position
 * @typedef {import("../engine/position.js").Step} Step
 * @typedef {Position & {game: string}} Shown Another `game` is dealt out; the same one is moved.
 *
 * @typedef {object} Daily
 * @property {string} date
 * @property {number} par
 * @property {number} perfect
 * @property {boolean} ranked
 * @property {boolean} clean
 * @property {string | null} share
 *
 * @typedef {{round: string, number: number, holes: number, handed_in: boolean}} Hole
 *
 * @typedef {object} Details
 * @property {string} game
 * @property {number} version
 * @property {"ordinary" | "daily" | "hole" | "practice"} kind
 * @property {string | null} deal
 * @property {number} elapsed_ms
 * @property {boolean} running
 * @property {boolean} at_stake
 * @property {boolean} sealed
 * @property {Daily | null} daily
 * @property {Hole | null} hole
 *
 * @typedef {Position & Details} Board As in docs/protocol.md.
 *
 * @typedef {Record<Rules, {played: number, streak: number, best_score: number | null}>} Bests
 *   The part of the player's record that an ending mentions.
 *
 * @typedef {object} Command
 * @property {"play" | "draw" | "undo" | "redo" | "restart" | "rewind" | "new" | "hand_in"} type
 * @property {string} [card]
 * @property {number} [moves]
 * @property {Rules} [rules]
 * @property {string} [deal]
 * @property {boolean} [winnable]
 *
 * @typedef {Command & {id: string, version?: number}} Queued It has a version once it was sent.
 *
 * @typedef {object} Start What the page's address asks for.
 * @property {"current" | "deal" | "daily" | "game" | "hole"} kind
 * @property {string} [deal]
 * @property {Rules} [rules]
 * @property {string} [date]
 * @property {string} [game]
 * @property {string} [round]
 */

export {};
