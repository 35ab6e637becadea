/** Who finished where. The coach is listed by its total but takes no place, and late players last. */

import { find, make, setChildren } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { nameAndTag, placeBadge, toPar } from "./cells.js";
import { figure, isTied, overPar } from "./golf.js";

/** @import { Player, Scorecard } from "./golf.js" */

/** @param {Scorecard} card */
export function showStandings(card) {
  /** @type {(Player | null)[]} */
  const finished = card.players.filter(({ place, late }) => place !== null && !late);
  if (card.coach.strokes.length === card.holes) finished.push(null);
  finished.sort((a, b) => (a ?? card.coach).total - (b ?? card.coach).total);
  const others = card.players.filter((player) => !player.left && !finished.includes(player));
  const rows = [...finished, ...others].map((player) => row(card, player));
  setChildren(find("#standings tbody"), rows);
}

/** @type {(card: Scorecard, player: Player | null) => HTMLElement} */
function row(card, player) {
  const { strokes, total } = player ?? card.coach;
  const [name, tag] = nameAndTag(player);
  const head = make("th", { scope: "row" }, name, " ", tag);
  const notes = [];
  if (player?.place === null) {
    const values = { played: strokes.length, holes: card.holes };
    notes.push(gettext("{played} of {holes} played", values));
  }
  if (player?.late) notes.push(gettext("Outside the result"));
  if (notes.length) head.append(" ", make("small", {}, notes.join(" · ")));
  const scores = strokes.length ? [figure(total), toPar(overPar(strokes, card.par))] : ["", ""];
  return make(
    "tr",
    { class: player?.you ? "you" : "" },
    make(
      "td",
      {},
      player?.place && !player.late ? placeBadge(player.place, isTied(card, player)) : "",
    ),
    head,
    ...scores.map((score) => make("td", { class: "number" }, score)),
  );
}
