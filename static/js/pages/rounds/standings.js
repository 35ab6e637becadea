/** Who finished where. The coach is listed by its total but takes no place. */

import { find, make, setChildren } from "../../lib/dom.js";
import { nameAndTag, signAndWords, toPar } from "./cells.js";
import { figure, isTied, ordinal, overPar } from "./golf.js";

/** @import { Player, Scorecard } from "./golf.js" */

/** @param {Scorecard} card */
export function showStandings(card) {
  /** @type {(Player | null)[]} */
  const finished = card.players.filter((player) => player.place !== null);
  if (card.coach.strokes.length === card.holes) finished.push(null);
  finished.sort((a, b) => (a ?? card.coach).total - (b ?? card.coach).total);
  const playing = card.players.filter((player) => player.place === null);
  const rows = [...finished, ...playing].map((player) => row(card, player));
  setChildren(find("#standings tbody"), rows);
}

/** @type {(card: Scorecard, player: Player | null) => HTMLElement} */
function row(card, player) {
  const { strokes, total } = player ?? card.coach;
  const [name, tag] = nameAndTag(player);
  const head = make("th", { scope: "row" }, name, " ", tag);
  if (player?.place === null) {
    head.append(" ", make("small", {}, `${strokes.length} of ${card.holes} played`));
  }
  const scores = strokes.length ? [figure(total), toPar(overPar(strokes, card.par))] : ["", ""];
  return make(
    "tr",
    { class: player?.you ? "you" : "" },
    make("td", {}, ...placeOf(card, player)),
    head,
    ...scores.map((score) => make("td", { class: "number" }, score)),
  );
}

/** @type {(card: Scorecard, player: Player | null) => HTMLElement[]} */
function placeOf(card, player) {
  if (!player?.place) return [];
  const { place } = player;
  const parts = isTied(card, player)
    ? signAndWords(`T${place}`, `Tied ${ordinal(place)}`)
    : signAndWords(String(place), ordinal(place));
  return [make("span", { class: place === 1 ? "place first" : "place" }, ...parts)];
}
