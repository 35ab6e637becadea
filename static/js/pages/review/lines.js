/** The three ways through a deal: the player's, the coach's and the best. */

import { after, DRAW, RESTART } from "../../engine/position.js";
import { routeOf } from "./stepper.js";

/**
 * @import { BoardView } from "../../net/protocol.js"
 * @import { Route } from "./stepper.js"
 *
 * @typedef {Route & {shared: number}} Line
 *   `shared` is how many opening moves it has in common with the player's.
 */

/**
 * @param {BoardView} board at the end of the player's game
 * @param {Pick<BoardView, "line" | "pile">} [way] the player's own, if none is given
 * @returns {Line}
 */
export function lineOf(board, way) {
  const own = board.line.slice(0, board.moves);
  const { line, pile } = way ?? { line: own, pile: board.pile };
  const end = { ...board, upcoming: Array(board.stock).fill(null) };
  const deal = board.moves ? after(end, RESTART) : end;
  const drawn = pile.filter((_, place) => line[place - 1] === DRAW);
  const upcoming = deal.upcoming.map((_, at) => drawn[at] ?? null);
  const parting = [...line].findIndex((source, at) => source !== own[at]);
  return { ...routeOf({ ...deal, upcoming }, line), shared: parting < 0 ? line.length : parting };
}

/**
 * The plays from a move up to the next draw.
 * @type {(route: Route, at: number) => string[]}
 */
export function runFrom({ moves }, at) {
  const draw = moves.indexOf("draw", at);
  return moves.slice(at, draw < 0 ? undefined : draw);
}
