/** Cards as elements and as words. game/templatetags/cards.py draws the same on the server. */

import { gettext } from "./i18n.js";

export { RANKS } from "../engine/rules.js";

/** @type {Record<string, string>} */
const RANK_NAMES = {
  A: gettext("Ace"),
  T: "10",
  J: gettext("Jack"),
  Q: gettext("Queen"),
  K: gettext("King"),
};
/** @type {Record<string, (rank: string) => string>} */
const IN_SUIT = {
  S: (rank) => gettext("{rank} of spades", { rank }),
  H: (rank) => gettext("{rank} of hearts", { rank }),
  D: (rank) => gettext("{rank} of diamonds", { rank }),
  C: (rank) => gettext("{rank} of clubs", { rank }),
};

/** The deck's address has a hash in it, so the page gives it: see the `deck_meta` tag. */
const DECK = globalThis.document?.querySelector('meta[name="deck"]')?.getAttribute("content");

/** @param {string} card A card, or only its rank. */
export function rankName(card) {
  return RANK_NAMES[card.charAt(0)] ?? card.charAt(0);
}

/** @param {string} card */
export function cardName(card) {
  return IN_SUIT[card.charAt(1)](rankName(card));
}

/**
 * @param {string | null} card A card such as "7H", or null for a back.
 * @returns {HTMLElement}
 */
export function cardElement(card) {
  return paint(blankCard(card), card);
}

/**
 * A card that has its name and its size, but no art until `paint` gives it some.
 * @param {string | null} card
 */
export function blankCard(card) {
  const element = document.createElement("span");
  element.className = card ? `card suit-${card.charAt(1)}` : "card card-back";
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", card ? cardName(card) : gettext("Face-down card"));
  return element;
}

/** @type {(element: HTMLElement, card: string | null) => HTMLElement} */
export function paint(element, card) {
  if (card) element.innerHTML = front(card);
  return element;
}

/** @param {string} card */
function front(card) {
  if (!/^[A2-9TJQK][SHDC]$/.test(card)) throw new RangeError(`Not a card: ${card}`);
  const [rank, suit] = [card.charAt(0), card.charAt(1)];
  const marks = use(`rank-${rank}`, "card-rank") + use(suit, "card-suit");
  const index = svg("card-index", "100 50", marks);
  const [kind, fit] = "JQK".includes(rank)
    ? ["is-court", "xMidYMin slice"]
    : rank === "A"
      ? ["is-ace", "xMidYMid slice"]
      : [];
  return index + index + svg(`card-face ${kind ?? ""}`, "60 112", use(`face-${card}`), fit);
}

/** @type {(name: string, size: string, content: string, fit?: string) => string} */
const svg = (name, size, content, fit = "xMidYMid") =>
  `<svg class="${name}" viewBox="0 0 ${size}" preserveAspectRatio="${fit}" aria-hidden="true">${content}</svg>`;

/** @type {(id: string, name?: string) => string} */
const use = (id, name = "") => `<use class="${name}" href="${DECK}#${id}"/>`;
