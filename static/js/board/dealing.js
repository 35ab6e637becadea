/** Starting another ordinary game. */

/**
 * @import { Actions } from "./actions.js"
 * @import { Level, Rules } from "./types.js"
 */
import { randomDealNumber } from "../engine/deals.js";
import { LEVEL_NAMES, RULES_NAMES } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { focusCards } from "./keys.js";
import { isDueQuestion, usualLevel } from "./newcomer.js";
import { endProgress, refuse, say } from "./notice.js";
import { isAtStake, positionOf } from "./session/entry.js";
import { fetchDeals, takeDeal } from "./session/ready-deals.js";
import { settings } from "./settings.js";
import { catchUp } from "./view.js";

/**
 * What a new deal would cost, or "" if nothing. It is about the current game, which need not be the
 * one on the table.
 * @param {Actions} actions
 */
export function stakeText({ session, record }) {
  const { journal } = session;
  const { current } = journal;
  if (!current || !isAtStake(current)) return "";
  const hasMoves = positionOf(current).status === "playing";
  const streak = journal.streak(current.rules, record?.[current.rules]?.streak ?? 0);
  if (!hasMoves && !streak) return "";
  const names = { rules: RULES_NAMES[current.rules], deal: current.deal };
  const cost = streak
    ? ngettext(
        "A new deal ends your win streak of {count} game.",
        "A new deal ends your win streak of {count} games.",
        streak,
      )
    : gettext("A new deal gives it up.");
  if (session.isOnCurrent && !hasMoves) return cost;
  const which = session.isOnCurrent
    ? gettext("This game is not won yet.")
    : gettext("You have another game in progress: {rules}, deal {deal}.", names);
  return `${which} ${cost}`;
}

/** @type {(actions: Actions, title: string, yes: string) => Promise<boolean>} */
export async function agreesToLeave(actions, title, yes) {
  const message = stakeText(actions);
  return !message || !!(await actions.ask({ title, message, yes, no: gettext("Keep playing") }));
}

/**
 * The ordinary game may be in progress too, so the player goes and looks at it first.
 * @param {Actions} actions
 * @returns {Promise<boolean>} whether the table holds some other kind of game
 */
export async function leavesForOrdinary(actions) {
  const { mode, board } = actions.session;
  if (mode.isDealtHere) return false;
  const question = {
    title: gettext("Leave for a new deal?"),
    message: mode.leaving,
    yes: gettext("Choose a deal"),
    no: gettext("Stay here"),
  };
  if (!board || !mode.leaving || (await actions.ask(question))) location.assign("/#new");
  return true;
}

/** @param {Actions} actions Deal by the saved rules and level. */
export async function dealUsual(actions) {
  if (await leavesForOrdinary(actions)) return;
  if (isDueQuestion() && actions.session.board) return actions.perform("new");
  // The end panel has said what is at stake.
  const isTold = actions.session.isOnCurrent && actions.session.board?.status === "stuck";
  if (isTold || (await agreesToLeave(actions, gettext("Deal a new game?"), gettext("New deal")))) {
    await dealLevel(actions, settings.rules, usualLevel());
  }
}

/** @type {(actions: Actions, rules: Rules, level: Level | null) => Promise<void>} */
export async function dealLevel(actions, rules, level) {
  const { session, link } = actions;
  const shuffle = () => deal(actions, rules, randomDealNumber(), { shuffled: true });
  if (!level) return shuffle();
  const { stamp } = session;
  let number = takeDeal(rules, level);
  if (!number && !link.isCutOff) {
    say(gettext("Finding a deal…"), "working");
    const problem = (await link.settled()) && (await fetchDeals(link.socket, rules, level, 1));
    endProgress();
    // The player has played on, or has asked twice.
    if (session.stamp !== stamp) return;
    if (problem) return refuse(problem);
    number = takeDeal(rules, level);
  }
  if (number) return deal(actions, rules, number, { level });
  shuffle();
  const names = { level: LEVEL_NAMES[level] };
  catchUp();
  say(gettext("No deal of level {level} is ready offline, so this is any shuffle.", names));
}

/** @type {(actions: Actions, rules: Rules, number: string, origin?: {level?: Level, shuffled?: boolean}) => void} */
export function deal(actions, rules, number, origin = {}) {
  focusCards();
  actions.session.deal({ rules, deal: number, level: null, ...origin });
}

/** @param {Actions} actions */
export async function keepDealsReady({ link }) {
  const level = usualLevel();
  if (!level) return;
  await fetchDeals(link.socket, settings.rules, level);
}
