/** A daily's results in words. Each sentence is about one game. */

import { duration, outcome } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";

/**
 * @import { Result } from "../../lib/format.js"
 * @import { Day, Opponent, Standing, You } from "./types.js"
 */

/**
 * A headline, and the sentences under it.
 * @param {Standing} deal
 * @returns {string[]}
 */
export function stateInWords({ you, par, perfect, opponents }) {
  const { best, best_in_time, best_clean } = you;
  if (!best) return beforeAResult(you);
  const lines = [headline(best), beaten(best, opponents), points(best, par, perfect)];
  if (!isSame(best, best_in_time)) {
    lines.push(gettext("This game was not ranked."));
    if (best_in_time) {
      const result = outcome(best_in_time);
      lines.push(sentences(gettext("On its day: {result}.", { result }), rank(you, best_in_time)));
    }
  } else lines.push(rank(you, best));
  if (best_clean && !isSame(best_clean, best_in_time)) {
    const result = outcome(best_clean);
    lines.push(sentences(gettext("Without help: {result}.", { result }), rank(you, best_clean)));
  }
  return lines.filter(Boolean);
}

/**
 * A day of the calendar, in a few words.
 * @param {Pick<Day, "best" | "best_in_time" | "cleared_in_time">} day
 */
export function dayResult({ best, best_in_time, cleared_in_time }) {
  if (!best) return gettext("Started");
  if (best.cards_left || cleared_in_time) return outcome(best);
  if (!best_in_time) return gettext("Cleared later");
  const left = best_in_time.cards_left;
  return ngettext("{count} card left, cleared later", "{count} cards left, cleared later", left);
}

/**
 * As a leaderboard orders results, but for time, which a computer does not take.
 * @type {(one: Pick<Result, "cards_left" | "score">, other: typeof one) => number}
 */
export const byResult = (one, other) =>
  one.cards_left - other.cards_left || other.score - one.score;

/** @type {(result: Result, opponents: Opponent[]) => string} */
function beaten(result, opponents) {
  if (!opponents.length) return "";
  return [
    gettext("You beat none of the six computers."),
    gettext("You beat one of the six computers."),
    gettext("You beat two of the six computers."),
    gettext("You beat three of the six computers."),
    gettext("You beat four of the six computers."),
    gettext("You beat five of the six computers."),
    gettext("You beat all six computers."),
  ][opponents.filter((each) => byResult(result, each) < 0).length];
}

/** @param {You} you */
function beforeAResult({ state, expired }) {
  if (state === "new") {
    return [gettext("Can you clear it?"), gettext("The coach did, without seeing the stock.")];
  }
  if (!expired) {
    return [gettext("In progress"), gettext("Your game is waiting where you left it.")];
  }
  return [
    gettext("Not finished"),
    gettext("That game is no longer kept, so it starts again from the deal."),
  ];
}

/** @param {Result} result */
function headline({ cards_left }) {
  if (!cards_left) return gettext("Cleared");
  return ngettext("{count} card left", "{count} cards left", cards_left);
}

/**
 * Cards left decide a result, so points are told only for a cleared game.
 * @param {Result} result
 * @param {number} coach
 * @param {number} perfect
 */
function points({ cards_left, score, time_ms }, coach, perfect) {
  const values = { score, time: duration(time_ms), gap: Math.abs(score - coach) };
  if (cards_left) return "";
  if (score === perfect) return gettext("{score} points in {time}: the best possible.", values);
  if (score === coach) return gettext("{score} points in {time}, level with the coach.", values);
  return score > coach
    ? gettext("{score} points in {time}, {gap} more than the coach.", values)
    : gettext("{score} points in {time}, {gap} fewer than the coach.", values);
}

/**
 * That game's place: among those without help if it is one. A lone player has none.
 * @param {You} you
 * @param {Result} result
 */
function rank({ best_clean, clean, open }, result) {
  const isClean = isSame(result, best_clean);
  const place = isClean ? clean : open;
  if (!place || place.of === 1) return "";
  const values = { rank: place.rank, of: place.of };
  return isClean
    ? gettext("Rank {rank} of {of} without help.", values)
    : gettext("Rank {rank} of {of} in all games.", values);
}

/** @type {(...each: string[]) => string} */
const sentences = (...each) => each.join(" ").trim();

/** @type {(one: Result, other: Result | null) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
