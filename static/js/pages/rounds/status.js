/** The top of the round's page: the hole to play next or, at the end, how it came out. */

import { find, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import {
  matchResult,
  matchStanding,
  net,
  opponentOf,
  strokesGiven,
} from "../../lib/match-words.js";
import { stillToFinish, stillToJoin } from "./awaited.js";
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
  const isAlone =
    !card.match && card.players.every((player) => player.you || (player.left && player.late));
  find("#standings").hidden = !hasFinished || isAlone;
  if (hasFinished) showStandings(card);
  const invite = find('[href="#invite"]');
  invite.hidden = (card.match || !card.free_seats) && invite !== document.activeElement;
  find("#invite").hidden = card.closed;
  find("#ladder").hidden = !isLadderWin(card, you);
  find("#share-result").hidden = card.match;
  find("#close-now").hidden = !card.may_close || !waitingFor(card).length;

  const hasBegun = you.strokes.length > 0 || typeof where?.cards_left === "number";
  setText(find("#play"), hasBegun ? gettext("Continue") : gettext("Tee off"));
  setText(find("#rematch"), rematchLabel(card, isAlone));
  find("#rematch-notice").hidden = card.rematch_state !== "invited";
  if (card.rematch) find("#rematch-link").setAttribute("href", `/round/${card.rematch}/`);
}

/** @type {(card: Scorecard, you: Player) => boolean} */
function isLadderWin(card, you) {
  const other = opponentOf(card);
  return card.match && card.final && !you.allowance && !!other?.computer && other.place === 2;
}

/** @param {Scorecard} card */
const waitingFor = (card) => [...stillToFinish(card), ...stillToJoin(card)];

/** @type {(card: Scorecard, isAlone: boolean) => string} */
function rematchLabel({ rematch_state }, isAlone) {
  if (rematch_state === "invited") return gettext("Join the rematch");
  if (rematch_state === "playing") return gettext("Go to the next round");
  return isAlone || rematch_state ? gettext("Another round") : gettext("Rematch");
}

/** @type {(card: Scorecard, you: Player) => [string, string]} */
function nextHole(card, you) {
  const { strokes, late } = you;
  const { holes, par, players } = card;
  const headline = gettext("Hole {hole} of {holes}", { hole: strokes.length + 1, holes });
  if (card.match) return [headline, [matchStanding(card, you), ...stillToJoin(card)].join(" ")];
  const given = you.allowance ? [strokesGiven(card, you)] : [];
  if (late)
    return [headline, gettext("You are outside the result: you can play on, but take no place.")];
  if (strokes.length) {
    const detail = ngettext(
      "You are {score} after {count} hole.",
      "You are {score} after {count} holes.",
      strokes.length,
      { score: parWords(overPar(strokes, par)) },
    );
    return [headline, [detail, ...given].join(" ")];
  }
  const advice =
    card.awaited || players.some((player) => !player.you && !player.left)
      ? gettext("No need to wait: everyone goes at their own pace.")
      : gettext("Start when you like. Friends can join at any time.");
  return [headline, [advice, ...given, ...stillToJoin(card)].join(" ")];
}

/** @type {(card: Scorecard, you: Player) => [string, string]} */
function result(card, you) {
  const { coach } = card;
  const waiting = waitingFor(card);
  const values = { total: figure(you.total), score: parWords(overPar(you.strokes, card.par)) };
  const sentences = [
    you.allowance
      ? gettext("You went round in {total}, or {net} after your strokes.", {
          ...values,
          net: figure(net(card, you)),
        })
      : gettext("You went round in {total}, {score}.", values),
  ];
  if (card.match) return matchEnd(card, you, [...sentences, ...waiting]);
  if (waiting.length) {
    sentences.push(...waiting);
  } else if (coach.strokes.length === card.holes) {
    sentences.push(againstCoach(net(card, you) - coach.total));
  } else {
    sentences.push(...againstComputers(card, you));
  }
  return [placing(card, you), sentences.join(" ")];
}

/** @type {(card: Scorecard, you: Player, sentences: string[]) => [string, string]} */
function matchEnd(card, you, sentences) {
  const other = opponentOf(card);
  if (you.out_of_time) sentences.push(gettext("You ran out of time."));
  if (!other) sentences.push(matchStanding(card, you));
  else if (other.out_of_time)
    sentences.push(gettext("{name} ran out of time.", { name: other.name }));
  else if (other.left && other.late) sentences.push(gettext("Your opponent has left."));
  const headline = card.final ? matchResult(card, you) : gettext("Waiting for your opponent");
  return [headline, sentences.join(" ")];
}

/** @type {(card: Scorecard, you: Player) => string[]} */
function againstComputers(card, you) {
  const computers = card.players.filter(({ computer }) => computer);
  if (!computers.length || computers.some(({ strokes }) => strokes.length < card.holes)) return [];
  const beaten = computers.filter((each) => net(card, you) < net(card, each)).length;
  return [gettext("Computers beaten: {beaten} of {seated}.", { beaten, seated: computers.length })];
}

/** @param {number} behind */
function againstCoach(behind) {
  if (!behind) return gettext("You matched the coach.");
  return behind < 0
    ? gettext("You beat the coach by {strokes}.", { strokes: -behind })
    : gettext("The coach did {strokes} better.", { strokes: behind });
}

/** @type {(card: Scorecard, you: Player) => string} */
function placing(card, you) {
  if (you.late || card.players.every((player) => player.you || player.late || player.computer)) {
    return gettext("Round complete");
  }
  const tied = isTied(card, you);
  if (you.place === 1 && card.final) {
    return tied ? gettext("You share the win") : gettext("You win the round");
  }
  if (you.place === 1) {
    return tied ? gettext("You share the clubhouse lead") : gettext("You lead in the clubhouse");
  }
  const values = { place: ordinal(Number(you.place)) };
  if (card.final) {
    return tied
      ? gettext("You finished tied {place}", values)
      : gettext("You finished {place}", values);
  }
  return tied
    ? gettext("You are tied {place} so far", values)
    : gettext("You are {place} so far", values);
}
