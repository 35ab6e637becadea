/** Puts the cards where a board says they are. Where that is on the screen is left to CSS. */

import { fits, waste } from "../engine/position.js";
/** @import { Position } from "./types.js" */
import { blankCard, cardElement, paint } from "../lib/cards.js";
import { find, findAll, make } from "../lib/dom.js";
import { columnLabel } from "./words.js";

/** Enough for the cards still in the air when a fast player adds another. */
const WASTE_DEPTH = 4;
/** Painting a whole deal in one go would freeze a slow phone for a fifth of a second. */
export const CARDS_A_FRAME = 2;

const field = find(".cards");
export const stock = find('[data-action="draw"]');
export const wastePile = find(".waste");
/** Each holds its exposed card, and keeps the focus when that card leaves. */
export const columnButtons = findAll(".column-foot");
const buriedLists = findAll(".column-buried");

/** @type {Map<string, HTMLElement>} */
const cards = new Map();
/** @type {Map<number, HTMLElement>} By place in the pile. */
const slots = new Map();

/** @type {string[]} */
const unpainted = [];
let paintFrame = 0;

/** @param {string} card */
export function elementOf(card) {
  let element = cards.get(card);
  if (!element) {
    element = blankCard(card);
    cards.set(card, element);
    unpainted.push(card);
  }
  return element;
}

function paintSome() {
  for (const card of unpainted.splice(0, CARDS_A_FRAME)) paint(elementOf(card), card);
  cancelAnimationFrame(paintFrame);
  if (unpainted.length) paintFrame = requestAnimationFrame(paintSome);
}

/** @param {string[][]} columns Their cards, row by row. */
export const inDealtOrder = (columns) =>
  [0, 1, 2, 3, 4].flatMap((row) => columns.flatMap((column) => column[row] ?? []));

/**
 * What holds a card of the waste, and flies while the card in it turns over.
 * @param {number} place
 */
export const slotAt = (place) => slots.get(place);

/**
 * Give an element exactly these children, leaving alone those already in place.
 * @type {(parent: Element, children: Element[]) => void}
 */
function moveInto(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => {
    const next = parent.children[at] ?? null;
    if (next === child) return;
    // Unlike insertBefore, this keeps a card's art, which is slow to build again.
    if (child.isConnected && parent.moveBefore) parent.moveBefore(child, next);
    else parent.insertBefore(child, next);
  });
}

/** @param {Position} position */
export function layOut(position) {
  const faceUp = new Set([...position.columns.flat(), waste(position)]);
  field.classList.add("is-dealt");
  layOutWaste(position.pile);
  // A card drawn while the deal is still being painted goes ahead of it, or the waste is blank.
  const waiting = unpainted.indexOf(waste(position) ?? "");
  if (waiting > 0) unpainted.unshift(...unpainted.splice(waiting, 1));
  inDealtOrder(position.columns).forEach(elementOf);
  position.columns.forEach((column, at) => {
    const [button, buried] = [columnButtons[at], buriedLists[at]];
    if (!button || !buried) return;
    const elements = column.map(elementOf);
    const exposed = elements.splice(-1);
    // Cards are taken to their new place before the old one is emptied, so none leaves the page.
    if (elements.some((element) => element.parentNode === button)) {
      moveInto(buried, elements);
    }
    moveInto(button, exposed);
    moveInto(buried, elements);
    button.setAttribute("aria-label", columnLabel(position, at));
    button.classList.toggle("is-playable", fits(position, column.at(-1)));
  });
  for (const [card, element] of cards) {
    if (!faceUp.has(card)) delete element.dataset.card;
    else if (!element.dataset.card) element.dataset.card = card;
  }
  stock.dataset.depth = String(Math.min(3, Math.ceil(position.stock / 5)));
  paintSome();
}

/** @param {Position["pile"]} pile */
function layOutWaste(pile) {
  const first = Math.max(0, pile.length - WASTE_DEPTH);
  for (const place of slots.keys()) if (place < first || place >= pile.length) slots.delete(place);
  const shown = pile.slice(first).map((card, offset) => {
    const place = first + offset;
    const slot = slots.get(place) ?? make("span", { class: `slot tilt-${place % 4}` });
    slots.set(place, slot);
    if (!slot.isConnected) wastePile.append(slot);
    const back = () => slot.querySelector(".card-back") ?? cardElement(null);
    moveInto(slot, [card ? elementOf(card) : back()]);
    slot.setAttribute("aria-hidden", String(place < pile.length - 1));
    return slot;
  });
  moveInto(wastePile, shown);
}

/**
 * @param {Element | null} target What the coach points at, or null for nothing.
 * @param {string[]} [run] The cards that it would play, which are numbered.
 * @param {string[]} [named] The cards that its reason names.
 */
export function markHint(target, run = [], named = []) {
  for (const [card, element] of cards) {
    if (run.length > 1 && run.includes(card)) element.dataset.run = String(run.indexOf(card) + 1);
    else delete element.dataset.run;
    element.classList.toggle("is-named", named.includes(card) && !run.includes(card));
  }
  for (const button of [...columnButtons, stock]) {
    button.classList.toggle("is-hinted", button.contains(target));
  }
  field.classList.toggle("has-hint", !!target);
}
