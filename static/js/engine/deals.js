/** Numbered deals, the same as PySolFC's. A number is a string: it can be too big for a Number. */

import { RANKS } from "./rules.js";
import { pythonRandom } from "./twister.js";

/** PySolFC changes both its generator and its starting order at this number. */
const FIRST_LONG_NUMBER = 32_000n;
const LAST_NUMBER = 10n ** 20n - 1n;
/** Short enough to read out or type, and more than anyone will meet twice. */
const SHUFFLED_DEALS = 999_999_999n;
const LONGEST_TEXT = 100;
/** In threes with one separator throughout, or as in India: 189.016.095 or 18,90,16,095. */
const GROUPED = /^(?:[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})$/;

/**
 * A deal number as people paste it, or null if it is not one. PySolFC writes "ms" before a number
 * from its short generator, so "ms906" is deal 906, but "ms40000" is not deal 40000.
 * @param {string} text
 */
export function parseDealNumber(text) {
  if (text.length > LONGEST_TEXT) return null;
  const [, prefix, written = ""] = /^#? ?(ms)? ?(.*)$/i.exec(text.normalize("NFKC").trim()) ?? [];
  const plain = GROUPED.test(written) ? written.replace(/\D/g, "") : written;
  const [, digits] = /^0*([1-9]\d{0,19})$/.exec(plain) ?? [];
  return !digits || (prefix && BigInt(digits) >= FIRST_LONG_NUMBER) ? null : digits;
}

export function randomDealNumber() {
  const [bits] = crypto.getRandomValues(new BigUint64Array(1));
  return String((bits % SHUFFLED_DEALS) + 1n);
}

/**
 * The deck in dealing order: 35 column cards, the first waste card, then the stock.
 * @param {string} deal
 */
export function numberedDeck(deal) {
  const number = BigInt(deal);
  if (number < 1n || number > LAST_NUMBER) throw new RangeError(`Not a deal number: ${deal}`);
  if (number >= FIRST_LONG_NUMBER) {
    const random = pythonRandom(number);
    const bySuit = [..."CSHD"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
    return shuffled(bySuit, (size) => Math.floor(random() * size));
  }
  let state = Number(number);
  const byRank = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  return shuffled(byRank, (size) => {
    state = (state * 214013 + 2531011) % 2 ** 31;
    return (state >> 16) % size;
  });
}

/** @type {(cards: string[], pick: (size: number) => number) => string[]} */
function shuffled(cards, pick) {
  for (let last = cards.length - 1; last > 0; last--) {
    const other = pick(last + 1);
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }
  return cards.reverse();
}
