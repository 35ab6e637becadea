/** Pieces that the scorecard and the standings share. */

import { find, make } from "../../lib/dom.js";
import { gettext, pgettext } from "../../lib/i18n.js";
import { figure, holeWords, markOf, ordinal, parFigure, parWords } from "./golf.js";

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

/** @param {Player} player */
export function nameAndTag({ name, computer, you }) {
  if (!computer) return [make("bdi", {}, name), you ? youTag() : ""];
  const src = JSON.parse(find("#pictures").textContent ?? "")[computer];
  const picture = make("img", { class: "portrait", src, width: "20", height: "20", alt: "" });
  return [
    make("bdi", {}, picture, name),
    make("span", { class: "tag guest" }, gettext("Computer")),
  ];
}

export const youTag = () => make("span", { class: "tag" }, pgettext("own row", "You"));

/**
 * @param {number} place
 * @param {boolean} isTied
 */
export function placeBadge(place, isTied) {
  const parts = isTied
    ? signAndWords(
        pgettext("tied place, in short", "T{place}", { place }),
        gettext("Tied {place}", { place: ordinal(place) }),
      )
    : signAndWords(String(place), ordinal(place));
  return make("span", { class: place === 1 ? "place first" : "place" }, ...parts);
}

/**
 * One hole's or day's score, with its golfer's mark.
 * @param {number} strokes
 * @param {number} par
 */
export function markedStrokes(strokes, par) {
  const mark = make("span", { class: `strokes ${markOf(strokes, par)}` }, figure(strokes));
  return [mark, spoken(`, ${holeWords(strokes, par)}`)];
}
