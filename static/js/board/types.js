/**
 * The shapes that the board's modules share. Only the type checker reads this file.
 *
 * @typedef {import("../engine/rules.js").Rules} Rules
 * @typedef {import("../engine/position.js").Position} Position
 * @typedef {import("../engine/position.js").Step} Step
 * @typedef {import("../net/protocol.js").Level} Level
 * @typedef {import("../net/protocol.js").BoardView} BoardView
 * @typedef {Position & {game: string}} Shown Another `game` is dealt out; the same one is moved.
 *
 * @typedef {object} Closure
 * @property {boolean} [closing] The player has ended the game, and the server has yet to agree.
 * @property {boolean} [closed] The game takes no more steps.
 *
 * @typedef {Omit<BoardView, keyof Position> & Shown & Closure} Board
 *   The server's board as it will be once the server has every step.
 *
 * @typedef {object} Start What the page's address asks for.
 * @property {string} kind "current", "deal", "game", or a kind of game that has its own address.
 * @property {Rules} rules
 * @property {URLSearchParams} query
 * @property {Level} [level] For a first game, if the server has to deal one.
 * @property {string} [deal]
 * @property {number} [beat] A friend's score on that deal.
 * @property {string} [game]
 * @property {Record<string, string>} [given] What the page's view passed to `board_page`.
 */

export {};
