/** The three ways through a deal, each as the boards it passes. */

import { DRAW, predict } from "../../board/rules.js";

/**
 * @import { Board } from "../../board/types.js"
 * @import { Review, Who } from "./types.js"
 *
 * @typedef {object} Route
 * @property {Board[]} boards From the deal to the end: one more than there are moves.
 * @property {string[]} moves
 * @property {number} shared How many opening moves it has in common with the player's line.
 */

/**
 * The coach's and the best are empty while the deal is sealed.
 * @param {Review} review
 * @returns {Record<Who, Route>}
 */
export function routesOf({ board, coach, best }) {
  const deal = predict(board, { type: "restart" });
  const own = board.line.slice(0, board.moves);

  /** @type {(way: Pick<Board, "line" | "pile"> | null) => Route} */
  const follow = (way) => {
    const { line, pile } = way ?? { line: "", pile: [] };
    const sources = [...line];
    const boards = [{ ...deal, line }];
    for (const at of sources.keys()) {
      boards.push({ ...predict(boards[at], { type: "redo" }), pile: pile.slice(0, at + 2) });
    }
    const parting = sources.findIndex((source, at) => source !== own[at]);
    return {
      boards,
      moves: sources.map((source, at) => (source === DRAW ? "draw" : String(pile[at + 1]))),
      shared: parting < 0 ? line.length : parting,
    };
  };
  return { you: follow({ line: own, pile: board.pile }), coach: follow(coach), best: follow(best) };
}
