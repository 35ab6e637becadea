/** The chosen deal: the player's result in it, and the way to play or share it. */

import { find, make, setChildren, setText } from "../../lib/dom.js";
import { LEVEL_NAMES, localTime, RULES_NAMES } from "../../lib/format.js";
import { gettext, LANGUAGE } from "../../lib/i18n.js";
import { share } from "../../lib/share.js";
import { stateInWords } from "./words.js";

/**
 * @import { DailyRules } from "../../lib/format.js"
 * @import { Standings, You } from "./types.js"
 */

const RULE = {
  classic: gettext("Ace and King are not neighbours."),
  relaxed: gettext("Ace and King are neighbours."),
};

/**
 * @param {Standings} standings
 * @param {DailyRules} rules
 */
export function showDeal({ date, today, deals }, rules) {
  const { you, difficulty } = deals[rules];
  const [headline, ...lines] = stateInWords(deals[rules]);
  if (date === today && !you.ranked_until_ms && !you.best) {
    lines.push(gettext("This game will not be ranked."));
  }

  find("#deal").dataset.state = you.state;
  find("#difficulty").dataset.level = difficulty;
  setText(find("#difficulty"), LEVEL_NAMES[difficulty]);
  setText(find("#headline"), headline);
  setChildren(
    find("#details"),
    lines.map((line) => make("p", {}, line)),
  );
  setText(find("#rule"), RULE[rules]);

  const play = find("#play");
  play.setAttribute("href", `/daily/${date}/${rules}/`);
  play.removeAttribute("aria-disabled");
  play.classList.toggle("primary", !you.best);
  setText(play, playLabel(you, rules));
  find("#share").hidden = !you.share;
  find("#share").onclick = () =>
    share(you.share ?? "", `/daily/${date}/?rules=${rules}`, find("#shared"));

  showOtherDay(date === today ? "" : otherDayInWords(you));
}

/** @param {string} reason Why this is not today's deal, or nothing if it is. */
export function showOtherDay(reason) {
  find("#other-day").hidden = !reason;
  setText(find("#other-day span"), reason);
}

/**
 * @param {You} you
 * @param {DailyRules} rules
 */
function playLabel({ state, expired }, rules) {
  if (state === "new") return gettext("Play {rules}", { rules: RULES_NAMES[rules] });
  if (expired) return gettext("Play it again");
  return state === "playing" ? gettext("Continue") : gettext("Back to the game");
}

/** @param {You} you */
function otherDayInWords({ ranked_until_ms }) {
  if (!ranked_until_ms) {
    return gettext(
      "This day is over. You can still play it, off the leaderboards and your streak.",
    );
  }
  return gettext("This is not today’s deal, but it counts for you until {time} on {weekday}.", {
    time: localTime(ranked_until_ms),
    weekday: new Date(ranked_until_ms).toLocaleDateString(LANGUAGE, { weekday: "long" }),
  });
}
