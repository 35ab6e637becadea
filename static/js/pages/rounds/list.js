/** "Your rounds", in a page's #rounds list. */

import { find, make, setChildren } from "../../lib/dom.js";
import { list, localTime, RULES_NAMES } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { request } from "../../net/api.js";
import { dayOf, figure, ordinal, sum } from "./golf.js";

/**
 * @typedef {object} Round
 * @property {string} round
 * @property {import("../../lib/format.js").Rules} rules
 * @property {number} holes
 * @property {number[]} strokes
 * @property {number} started_ms
 * @property {number} expires_ms
 * @property {number} rematch_number
 * @property {boolean} match
 * @property {string[]} others
 * @property {number | null} place
 * @property {"won" | "tied" | "lost" | null} outcome
 */

const MOST_NAMED = 3;
const OUTCOMES = {
  won: gettext("You won the match"),
  tied: gettext("The match is tied"),
  lost: gettext("You lost the match"),
};

/** Returns how many there are. A failure throws a Refusal. */
export async function showRounds() {
  /** @type {{rounds: Round[]}} */
  const { rounds } = await (await request("/api/rounds/")).json();
  setChildren(find("#rounds"), rounds.map(item));
  return rounds.length;
}

/** @param {Round} round */
function item(round) {
  const title = [
    round.match
      ? gettext("Match, {rules}", { rules: RULES_NAMES[round.rules] })
      : lengthAndRules(round),
  ];
  if (round.rematch_number) {
    title.push(gettext("Rematch {number}", { number: round.rematch_number }));
  }
  const started = { date: dayOf(round.started_ms), time: localTime(round.started_ms) };
  const origin = [gettext("Started {date}, {time}", started), company(round.others)];
  const link = make(
    "a",
    { href: `/round/${encodeURIComponent(round.round)}/` },
    make("strong", {}, title.join(" · ")),
    " ",
    make("span", { class: "muted small" }, origin.join(" · ")),
    " ",
    make("span", { class: "small" }, state(round)),
  );
  return make("li", {}, link);
}

/** @param {Pick<Round, "holes" | "rules">} round */
export function lengthAndRules({ holes, rules }) {
  const values = { rules: RULES_NAMES[rules] };
  return ngettext("{count} hole, {rules}", "{count} holes, {rules}", holes, values);
}

/** @param {string[]} others */
function company(others) {
  if (others.length === 0) return gettext("On your own");
  if (others.length > MOST_NAMED) {
    return ngettext("With {count} other", "With {count} others", others.length);
  }
  return gettext("With {names}", { names: list(others) });
}

/** @param {Round} round */
function state({ strokes, holes, place, outcome, expires_ms }) {
  if (outcome) return OUTCOMES[outcome];
  const values = { total: figure(sum(strokes)), hole: strokes.length + 1, date: dayOf(expires_ms) };
  if (place)
    return gettext("Finished {place}, total {total}", { ...values, place: ordinal(place) });
  if (strokes.length === holes) return gettext("Finished, total {total}", values);
  return strokes.length
    ? gettext("On hole {hole}, total {total}. Open until {date}", values)
    : gettext("On hole {hole}. Open until {date}", values);
}
