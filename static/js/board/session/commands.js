/** Between the engine's steps and the protocol's commands. */

/** @import { Command, Position, Step } from "../types.js" */
import { DRAW, REDO, RESTART, rewind, UNDO } from "../../engine/position.js";

/** Submitted as a step is, although the engine knows nothing of it. */
export const HAND_IN = "hand_in";

/** @type {Record<string, Step>} */
const STEPS = { draw: DRAW, undo: UNDO, redo: REDO, restart: RESTART };

/** @type {(position: Position, step: Step) => Command} */
export function commandOf(position, step) {
  const type = Object.keys(STEPS).find((name) => STEPS[name] === step);
  if (type) return { type };
  if (step[0] === "(") return { type: "rewind", moves: Number(step.slice(1, -1)) };
  return { type: "play", card: position.columns[Number(step)].at(-1) };
}

/** @type {(position: Position, command: Command) => Step} */
export function stepOf(position, { type, card, moves = 0 }) {
  if (type !== "play") return STEPS[type] ?? rewind(moves);
  return String(position.columns.findIndex((column) => column.at(-1) === card));
}
