/** The top of the round's page: the hole to play next or, at the end, how it came out. */

import { find, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { figure, isTied, ordinal, overPar, parWords } from "./golf.js";
import { showStandings } from "./standings.js";

/** @import { Player, Scorecard, Whereabouts } from "./golf.js" */

/**
 * @param {Scorecard} card
 * @param {Player} you
 * @param {Whereabouts} [where]
 */
export function showStatus(card, you, where) {
  const hasFinished = you.place !== null;
  const [headline, detail] = hasFinished ? result(card, you) : nextHole(card, you);
  setText(find("#headline"), headline);
  setText(find("#detail"), detail);
  find("#playing").hidden = hasFinished;
  find("#finished").hidden = !hasFinished;
  // Alone, a player would be given first place beneath a coach who beat them.
  const isAlone = card.players.length === 1;
  find("#standings").hidden = !hasFinished || isAlone;
  if (hasFinished) showStandings(card);
  const invite = find('[href="#invite"]');
  const isFull = card.players.length >= Number(invite.dataset.mostPlayers);
  invite.hidden = isFull && invite !== document.activeElement;

  const hasBegun = you.strokes.length > 0 || typeof where?.cards_left === "number";
  setText(find("#play"), hasBegun ? "Continue" : "Tee off");
  const invitation = card.rematch ? "Join the rematch" : "Rematch";
  setText(find("#rematch"), isAlone ? "Another round" : invitation);
  find("#rematch-notice").hidden = !card.rematch || isAlone;
  if (card.rematch) find("#rematch-link").setAttribute("href", `/round/${card.rematch}/`);
}

/** @type {(card: Scorecard, you: Player) => [string, string]} */
function nextHole({ holes, par, players }, { strokes }) {
  const headline = `Hole ${strokes.length + 1} of ${holes}`;
  if (strokes.length) {
    const score = parWords(overPar(strokes, par));
    return [headline, `You are ${score} after ${count(strokes.length, "hole")}.`];
  }
  const alone = "Start when you like. Friends can join at any time.";
  return [
    headline,
    players.length > 1 ? "No need to wait: everyone goes at their own pace." : alone,
  ];
}

/** @type {(card: Scorecard, you: Player) => [string, string]} */
function result(card, you) {
  const { players, coach } = card;
  const waiting = players.filter((player) => player.place === null).length;
  const sentences = [
    `You went round in ${figure(you.total)}, ${parWords(overPar(you.strokes, card.par))}.`,
  ];
  if (waiting) sentences.push(`${count(waiting, "player")} still to finish.`);
  else if (coach.strokes.length === card.holes)
    sentences.push(againstCoach(you.total - coach.total));
  return [placing(card, you, waiting > 0), sentences.join(" ")];
}

/** @param {number} behind */
function againstCoach(behind) {
  if (!behind) return "You matched the coach.";
  return behind < 0 ? `You beat the coach by ${-behind}.` : `The coach did ${behind} better.`;
}

/** @type {(card: Scorecard, you: Player, isProvisional: boolean) => string} */
function placing(card, you, isProvisional) {
  if (card.players.length === 1) return "Round complete";
  const tied = isTied(card, you);
  if (you.place === 1) {
    if (isProvisional) return tied ? "You share the clubhouse lead" : "You lead in the clubhouse";
    return tied ? "You share the win" : "You win the round";
  }
  const place = `${tied ? "tied " : ""}${ordinal(Number(you.place))}`;
  return isProvisional ? `You are ${place} so far` : `You finished ${place}`;
}
