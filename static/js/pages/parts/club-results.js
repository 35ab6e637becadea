/** A member's day, in words and as an item of a list. */

import { make } from "../../lib/dom.js";
import { gettext, ngettext, pgettext } from "../../lib/i18n.js";

/** @import { Day } from "../../net/protocol.js" */

/** @param {Day} day */
export const hasFinished = (day) => day.cards_left !== undefined;

/** @param {Day} day */
function outcome({ state, strokes, cards_left }) {
  if (cards_left) return ngettext("{count} card left", "{count} cards left", cards_left);
  if (cards_left === 0 && state === "counted" && strokes) {
    return ngettext("Cleared, {count} to spare", "Cleared, {count} to spare", -strokes);
  }
  if (cards_left === 0) return gettext("Cleared");
  return state === "playing" ? gettext("Playing") : gettext("Not played");
}

/** @param {{name: string, you: boolean, day: Day}} result */
export function resultItem({ name, you, day }) {
  const isAssisted = hasFinished(day) && !day.clean;
  return make(
    "li",
    {},
    make(
      "span",
      {},
      make("bdi", {}, name),
      " ",
      you ? make("span", { class: "tag" }, pgettext("own row", "You")) : "",
    ),
    " ",
    make(
      "span",
      { class: hasFinished(day) ? "club-outcome" : "muted" },
      outcome(day),
      " ",
      isAssisted ? make("small", {}, gettext("With help")) : "",
    ),
  );
}

/** @type {(played: number, members: number) => string} */
export const playedOf = (played, members) =>
  ngettext("{count} of {members} has played", "{count} of {members} have played", played, {
    members,
  });
