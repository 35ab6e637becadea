/** The three ways through a deal, each as the boards it passes. */

import { after, DRAW, RESTART } from "../../engine/position.js";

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
  const end = { ...board, upcoming: Array(board.stock).fill(null) };
  const deal = board.moves ? after(end, RESTART) : end;
  const own = board.line.slice(0, board.moves);

  /** @type {(way: Pick<Board, "line" | "pile"> | null) => Route} */
  const follow = (way) => {
    const { line, pile } = way ?? { line: "", pile: [] };
    const sources = [...line];
    const drawn = pile.filter((_, place) => line[place - 1] === DRAW);
    const boards = [{ ...deal, line, upcoming: deal.upcoming.map((_, at) => drawn[at] ?? null) }];
    for (const at of sources.keys()) {
      boards.push(after(boards[at], line[at]));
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
