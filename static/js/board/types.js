/**
 * The shapes that the board's modules share. Only the type checker reads this file.
 *
 * @typedef {"classic" | "relaxed"} Rules
 *
 * @typedef {object} Position What the rules need to know.
 * @property {Rules} rules
 * @property {string[][]} columns
 * @property {(string | null)[]} pile Null is a card drawn whose face the server has yet to give.
 * @property {string} line
 * @property {number} moves
 * @property {number} stock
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
 * @property {"playing" | "won" | "stuck"} status
 * @property {number} score
 * @property {number} chain
 * @property {number} longest_chain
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
