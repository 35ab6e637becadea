/** The game that the page was sent, and stepping through it. */

import { dealt } from "../../engine/position.js";
import { find } from "../../lib/dom.js";
import { plainComment, routeOf, Stepper } from "../review/stepper.js";

const { cards, rules, line } = JSON.parse(find("#moves").textContent);

export const route = routeOf(dealt(cards.split(" "), rules), line);

export function showMoves() {
  const stepper = new Stepper((at) => ({
    marks: route.moves.slice(at, at + 1).map((move) => ({ move, label: "" })),
    words: plainComment(route, at),
  }));
  stepper.show(route, 0);
}
