/** A numbered deal, which counts in the statistics and the win streak. */

/**
 * @import { Context, Mode } from "../mode.js"
 * @import { Board } from "../types.js"
 */
import { RULES_NAMES } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { tallyText } from "../tally.js";
import { beatText, outcomeText } from "../words.js";

/** @type {Partial<Mode>} */
export default {
  isDealtHere: true,

  address({ game, deal, rules }, { session, start }) {
    if (start.game === game) return null;
    if (game !== session.journal.device.current) return `/game/${game}/`;
    return start.kind === "current" || (start.deal === deal && start.rules === rules) ? null : "/";
  },

  heading: ({ rules, deal }, { start }) => [
    RULES_NAMES[rules],
    gettext("Deal {deal}", { deal: String(deal) }),
    beatText(start.beat),
  ],

  summary: (board, context) => [
    outcomeText(board),
    isBestScore(board, context) ? gettext("Your best score.") : "",
    streakText(board, context),
  ],

  footnote({ status, timed }, { isCalm }) {
    if (isCalm) return "";
    if (status !== "won") return tallyText();
    return timed ? "" : gettext("The connection was lost or slow, so this cannot be a best time.");
  },

  choices({ status }) {
    const deal = { name: "deal", label: gettext("New deal") };
    return status === "won" ? [deal, "share", "review"] : [deal, "review"];
  },
};

/** @type {(board: Board, context: Context) => boolean} A best needs another finish to compare with. */
function isBestScore({ rules, score, won_before }, { session, record, isCalm }) {
  const stats = record?.[rules];
  if (!stats || isCalm || !session.isConfirmed || !score || score !== stats.best_score)
    return false;
  const finishes = record.recent.filter((game) => game.rules === rules).length;
  return finishes > 1 || stats.won > Number(won_before);
}

/** @type {(board: Board, context: Context) => string} */
function streakText({ game, rules, status }, { session: { journal }, record }) {
  const { current } = journal;
  if (status !== "won" || current?.game !== game || current.replaced) return "";
  const wins = journal.streak(rules, record?.[rules]?.streak ?? 0);
  return wins > 1 ? ngettext("{count} win in a row.", "{count} wins in a row.", wins) : "";
}
