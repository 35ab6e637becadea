/** Pieces that the scorecard and the standings share. */

import { make } from "../../lib/dom.js";
import { parFigure, parWords } from "./golf.js";

/** @import { Player } from "./golf.js" */

/** @param {string} words */
export const spoken = (words) => make("span", { class: "visually-hidden" }, words);

/**
 * A sign for the eye, and words for the ear.
 * @param {string} sign
 * @param {string} words
 */
export const signAndWords = (sign, words) => [
  make("span", { "aria-hidden": "true" }, sign),
  spoken(words),
];

/** @param {number} over */
export function toPar(over) {
  const score = make("span", {}, ...signAndWords(parFigure(over), parWords(over)));
  score.classList.toggle("under", over < 0);
  score.classList.toggle("three-digits", Math.abs(over) >= 100);
  return score;
}

/** @param {Player | null} player null for the coach, whose name a player could otherwise take */
export function nameAndTag(player) {
  const name = make("bdi", {}, player?.name ?? "The coach");
  if (!player) return [name, make("span", { class: "tag guest" }, "Guest")];
  return [name, player.you ? make("span", { class: "tag" }, "You") : ""];
}
