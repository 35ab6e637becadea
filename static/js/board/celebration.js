/** A win: the waste pile goes up like a fountain, in a shower of flags and golf balls. */

/** @import { Board } from "./types.js" */
import { cardElement } from "../lib/cards.js";
import { find, make } from "../lib/dom.js";
import { wastePile } from "./layout.js";
import { prefersReducedMotion } from "./motion.js";

const CARDS = 18;
const CONFETTI = 60;
const STEPS = 16;

/** @param {Board} board */
export function celebrate(board) {
  if (prefersReducedMotion()) return;
  const sky = make("div", { class: "celebration" });
  sky.setAttribute("aria-hidden", "true");
  find(".table").append(sky);
  const from = wastePile.getBoundingClientRect();
  const pieces = [
    ...board.pile.slice(-CARDS).reverse().map(cardElement),
    ...Array.from({ length: CONFETTI }, (_, at) => make("i", { class: `confetti-${at % 3}` })),
  ];
  sky.append(...pieces);
  const flights = pieces.map((piece, at) => {
    const delay = at < CARDS ? at * 70 : Math.random() * 900;
    return piece.animate(arc(from), { duration: 1900 + Math.random() * 600, delay }).finished;
  });
  Promise.allSettled(flights).then(() => sky.remove());
}

/** @param {DOMRect} from */
function arc(from) {
  const [x, y] = [from.x + from.width / 2, from.y + from.height / 2];
  const landing = innerWidth * (Math.random() * 1.4 - 0.2);
  const height = Math.max(y, innerHeight / 2) * (0.55 + Math.random() * 0.45);
  const spin = (Math.random() - 0.5) * 900;
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const t = step / STEPS;
    const rise = 4 * height * 1.2 * t * (1 - 1.2 * t);
    const place = `translate(${x + (landing - x) * t}px, ${y - rise}px)`;
    return {
      transform: `${place} translate(-50%, -50%) rotate(${spin * t}deg)`,
      opacity: t < 1 ? 1 : 0,
    };
  });
}
