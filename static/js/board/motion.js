/** Motion, found by comparing two boards. It only decorates: no state waits for it. */

import { DRAW } from "../engine/position.js";
import { cardPoints } from "../engine/rules.js";
/** @import { Shown } from "./types.js" */
import { cardElement } from "../lib/cards.js";
import { afterFrame, find, make } from "../lib/dom.js";
import {
  CARDS_A_FRAME,
  elementOf,
  inDealtOrder,
  layOut,
  slotAt,
  stock,
  wastePile,
} from "./layout.js";

const FLIGHT = { duration: 260, easing: "cubic-bezier(.2,.75,.3,1)" };
/** A draw is quicker, as the player cannot think until its card can be read. */
const DRAW_MS = 96;
const HALF_TURN_MS = DRAW_MS / 3;
/** A flight starts a frame ago, so that the first frame after a tap already shows movement. */
const HEAD_START_MS = 16;
const FIRST_STEP = 0.12;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const prefersReducedMotion = () => reducedMotion.matches;

/** @type {Animation | undefined} */
let lastFlight;
/** @type {HTMLElement[]} Laid out, but unseen until their turn to leave the stock. */
let undealt = [];
let dealing = Promise.resolve();

/** Background work waits for this, so that it costs the deal no frames. */
export const cardsAtRest = () => dealing.then(() => Promise.allSettled([lastFlight?.finished]));

/** @param {Element} element */
const boxOf = (element) => element.getBoundingClientRect();

const stockTop = find(".card", stock);

/**
 * Move the card of one move its first step, where it lies. It has a layer of its own, so that needs
 * no layout or paint, and a slow phone shows it frames before `moveCards` carries it on.
 * @param {Shown} before
 * @param {Shown} after
 * @returns {boolean} whether a card left
 */
export function liftOff(before, after) {
  if (prefersReducedMotion() || document.hidden || after.moves !== before.moves + 1) return false;
  const source = after.line.charAt(before.moves);
  const played = before.columns[Number(source)]?.at(-1);
  const element = played ? elementOf(played) : stockTop;
  if (element.matches(".is-dragged, .is-flying, .is-shaking")) return false;
  const [from, to] = [boxOf(element), boxOf(wastePile)];
  const [x, y] = [to.x - from.x, to.y - from.y].map((way) => way * FIRST_STEP);
  element.style.transform = `translate(${x}px, ${y}px)`;
  return true;
}

/**
 * Lay out a board, with the cards travelling from where they were.
 * @param {Shown | null} before
 * @param {Shown} after
 */
export function moveCards(before, after) {
  for (const element of undealt.splice(0)) element.classList.remove("is-undealt");
  if (prefersReducedMotion()) layOut(after);
  else if (before?.game === after.game) travel(before, after);
  else {
    layOut(after);
    if (after.moves === 0) dealing = dealOut(after);
  }
}

/** @type {(before: Shown, after: Shown) => void} */
function travel(before, after) {
  const [was, is] = [before.columns.flat(), after.columns.flat()];
  const played = was.filter((card) => !is.includes(card));
  const origins = new Map(played.map((card) => [card, boxOf(elementOf(card))]));
  const returning = is.filter((card) => !was.includes(card));
  const isUndrawn = after.stock > before.stock;
  const [stockBox, wasteBox] = [boxOf(stockTop), boxOf(wastePile)];
  [stockTop, ...[...played, ...returning].map(elementOf)].forEach(land);
  layOut(after);

  after.pile.forEach((card, place) => {
    const slot = slotAt(place);
    if (!slot || before.pile[place] === card) return;
    const origin = card && origins.get(card);
    if (origin) fly(slot, origin, wasteBox);
    else if (place > before.moves) fly(slot, stockBox, wasteBox, 0, DRAW_MS);
    if (card && !origin) turnUp(slot, elementOf(card));
  });
  const homes = returning.map((card) => boxOf(elementOf(card)));
  returning.forEach((card, at) => {
    fly(elementOf(card), wasteBox, homes[at] ?? wasteBox, at * 8);
  });
  if (isUndrawn) returnToStock(wasteBox, stockBox);
  if (after.moves > before.moves && after.line.charAt(after.moves - 1) !== DRAW) {
    afterFrame(() => floatPoints(cardPoints(after.chain)));
  }
}

/** @param {Shown} board Its cards leave the stock as fast as they are painted, so none flies blank. */
async function dealOut(board) {
  const waiting = [...inDealtOrder(board.columns).map(elementOf), slotAt(0) ?? []].flat();
  undealt = waiting;
  for (const element of waiting) {
    land(element);
    element.classList.add("is-undealt");
  }
  while (waiting.length) {
    await new Promise(requestAnimationFrame);
    const from = boxOf(stock);
    const next = waiting
      .splice(0, CARDS_A_FRAME)
      .map((element) => ({ element, to: boxOf(element) }));
    for (const { element, to } of next) {
      element.classList.remove("is-undealt");
      fly(element, from, to);
    }
  }
}

/**
 * The transform that puts something that rests in one box into another.
 * @type {(from: DOMRect, to: DOMRect) => string}
 */
function offset(from, to) {
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  return `translate(${x}px, ${y}px) scale(${from.width / to.width})`;
}

/** @type {(element: HTMLElement, from: DOMRect, to: DOMRect, delay?: number, duration?: number) => void} */
function fly(element, from, to, delay = 0, duration = FLIGHT.duration) {
  const start = { transform: offset(from, to), opacity: delay ? 0 : 1 };
  const frames = [start, { opacity: 1, offset: 0.1 }, { transform: "none", opacity: 1 }];
  const timing = { ...FLIGHT, duration, delay: delay - HEAD_START_MS };
  inFlight(element, element.animate(frames, { ...timing, fill: "backwards" }));
}

/**
 * A card in the air passes over the others, and lets taps through to what is under it.
 * @type {(element: HTMLElement, animation: Animation) => void}
 */
function inFlight(element, animation) {
  element.classList.add("is-flying");
  lastFlight = animation;
  animation.onfinish = () => element.classList.remove("is-flying");
}

/** @param {HTMLElement} element Stops whatever it was doing, a drag included. */
export function land(element) {
  if (element.matches(".is-flying, .is-shaking")) {
    for (const animation of element.getAnimations()) animation.cancel();
  }
  element.classList.remove("is-flying", "is-shaking", "is-dragged");
  element.style.transform = "";
}

/** @type {(slot: HTMLElement, face: HTMLElement) => void} */
function turnUp(slot, face) {
  const back = passingBack(slot);
  const start = {
    duration: HALF_TURN_MS,
    delay: -HEAD_START_MS,
    fill: /** @type {const} */ ("both"),
  };
  back.animate({ transform: ["none", "scaleX(0)"] }, start).onfinish = () => back.remove();
  const timing = {
    duration: HALF_TURN_MS * 2,
    delay: HALF_TURN_MS - HEAD_START_MS,
    easing: "ease-out",
  };
  face.animate({ transform: ["scaleX(0)", "none"] }, { ...timing, fill: "backwards" });
}

/** @type {(wasteBox: DOMRect, stockBox: DOMRect) => void} */
function returnToStock(wasteBox, stockBox) {
  const back = passingBack(stock);
  const frames = { transform: [offset(wasteBox, stockBox), "none"] };
  back.animate(frames, FLIGHT).onfinish = () => back.remove();
}

/** @param {HTMLElement} parent */
function passingBack(parent) {
  const back = parent.appendChild(cardElement(null));
  back.classList.add("is-passing");
  back.setAttribute("aria-hidden", "true");
  return back;
}

/** @param {number} points */
function floatPoints(points) {
  const label = make("span", { class: "points" }, `+${points}`);
  label.setAttribute("aria-hidden", "true");
  wastePile.after(label);
  const frames = {
    transform: ["translateY(20%) scale(.7)", "translateY(-130%)"],
    opacity: [0, 1, 1, 0],
  };
  label.animate(frames, { duration: 900, easing: "ease-out" }).onfinish = () => label.remove();
}

/**
 * Send a card back to its place from wherever it was dragged, shaking its head if it was refused.
 * @param {HTMLElement} element
 * @param {boolean} isRefused
 */
export function sendHome(element, isRefused) {
  const from = element.style.transform;
  land(element);
  if (prefersReducedMotion()) return;
  if (from) inFlight(element, element.animate({ transform: [from, "none"] }, FLIGHT));
  if (!isRefused) return;
  const transform = [0, -9, 8, -5, 3, 0].map((x) => `translateX(${x}%)`);
  element.classList.add("is-shaking");
  element.animate({ transform }, { duration: 300, delay: from ? FLIGHT.duration : 0 });
}
