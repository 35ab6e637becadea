/** Who finished where. Outside a match, computers are listed by their scores but take no place. */

import { find, make, setChildren } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { net } from "../../lib/match-words.js";
import { nameAndTag, placeBadge, toPar } from "./cells.js";
import { figure, isTied, overPar, withGuest } from "./golf.js";

/** @import { Player, Scorecard } from "./golf.js" */

/** @param {Scorecard} card */
export function showStandings(card) {
  const everyone = withGuest(card);
  const finished = everyone.filter(({ strokes, late }) => strokes.length === card.holes && !late);
  finished.sort((a, b) => net(card, a) - net(card, b));
  const others = card.players.filter((player) => !player.left && !finished.includes(player));
  const rows = [...finished, ...others].map((player) => row(card, player));
  setChildren(find("#standings tbody"), rows);
}

/** @type {(card: Scorecard, player: Player) => HTMLElement} */
function row(card, player) {
  const { strokes, total, place, late } = player;
  const [name, tag] = nameAndTag(player);
  const head = make("th", { scope: "row" }, name, " ", tag);
  const notes = [];
  if (strokes.length < card.holes) {
    const values = { played: strokes.length, holes: card.holes };
    notes.push(gettext("{played} of {holes} played", values));
  }
  if (late) notes.push(player.out_of_time ? gettext("Out of time") : gettext("Outside the result"));
  if (notes.length) head.append(" ", make("small", {}, notes.join(" · ")));
  const deciding = card.handicaps ? figure(net(card, player)) : toPar(overPar(strokes, card.par));
  const scores = strokes.length ? [figure(total), deciding] : ["", ""];
  // The only person in a round would be given first place beneath computers who beat them.
  const hasRival = card.match || card.players.some(({ you, computer }) => !you && !computer);
  return make(
    "tr",
    { class: player.you ? "you" : "" },
    make("td", {}, place && !late && hasRival ? placeBadge(place, isTied(card, player)) : ""),
    head,
    ...scores.map((score) => make("td", { class: "number" }, score)),
  );
}
