/** The page's address. One cached page serves every ordinary game, so the script reads it. */

/**
 * @import { Actions } from "./actions.js"
 * @import { Board, Start } from "./types.js"
 */
import { parseDealNumber } from "../engine/deals.js";
import { RULES } from "../engine/rules.js";
import { find, setText } from "../lib/dom.js";
import { RULES_NAMES } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { usualLevel } from "./newcomer.js";
import { settings } from "./settings.js";

/** @returns {Start | null} null if the address names no deal */
export function readStart() {
  const [, section, name = ""] = location.pathname.split("/");
  const query = new URLSearchParams(location.search);
  const beat = Number(/^\d{1,4}$/.exec(query.get("beat") ?? "")?.[0]) || undefined;
  const usual = { rules: settings.rules, level: usualLevel() ?? undefined, query };
  if (section === "") return { ...usual, kind: "current" };
  if (section === "game") return { ...usual, kind: "game", game: name };
  if (section !== "deal") {
    const given = JSON.parse(find("#start").textContent);
    return { ...usual, kind: given.kind, rules: given.rules, given, beat };
  }
  const deal = parseDealNumber(name.replace("%23", "#"));
  const rules = RULES.find((each) => each === (query.get("rules") || "classic").toLowerCase());
  if (!deal || !rules) return null;
  setTitle(gettext("Deal {deal} ({rules})", { deal, rules: RULES_NAMES[rules] }));
  return { kind: "deal", deal, rules, beat, query };
}

/**
 * Whether the address names this game's deal and means this very game. A reload resumes a finished
 * game, but a link to its deal is followed in order to play it again.
 * @type {(start: Start, board: Board) => boolean}
 */
export function isLinkedGame(start, { deal, rules, status, won_before }) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isReplayed = visit?.type === "navigate" && (won_before || status !== "playing");
  return deal === start.deal && rules === start.rules && !isReplayed;
}

/**
 * Make the address, and `start` with it, name the game on the table, so that a reload finds it.
 * @type {(actions: Actions, board: Board) => void}
 */
export function followGame({ session, start, context }, board) {
  const address = session.mode.address(board, context);
  if (!address) return;
  history.replaceState(null, "", address);
  Object.assign(start, { deal: undefined, game: undefined, beat: undefined }, readStart());
  if (!start.given) setTitle("");
}

/** @param {string} title */
function setTitle(title) {
  const site = gettext("Golf Solitaire");
  document.title = title ? `${title} · ${site}` : site;
  setText(find("h1"), title || site);
}
