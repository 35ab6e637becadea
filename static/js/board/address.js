/** The page's address. One cached page serves every ordinary game, so the script reads it. */

/** @import { Board, Start } from "./types.js" */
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
  const usual = { rules: settings.rules, level: usualLevel() ?? undefined };
  if (section === "") return { ...usual, kind: "current" };
  if (section === "game") return { ...usual, kind: "game", game: name };
  if (section !== "deal") {
    const hole = Number(/^[1-9]\d?$/.exec(query.get("hole") ?? "")?.[0]) || undefined;
    return { ...JSON.parse(find("#start").textContent), hole, beat };
  }
  const deal = parseDealNumber(name.replace("%23", "#"));
  const rules = RULES.find((each) => each === (query.get("rules") || "classic").toLowerCase());
  if (!deal || !rules) return null;
  setTitle(gettext("Deal {deal} ({rules})", { deal, rules: RULES_NAMES[rules] }));
  return { kind: "deal", deal, rules, beat };
}

/** @type {(start: Start, board: Pick<Board, "deal" | "rules">) => boolean} */
export const isLinkedDeal = (start, { deal, rules }) =>
  start.kind === "deal" && deal === start.deal && rules === start.rules;

/**
 * Make the address, and `start` with it, name the game on the table, so that a reload finds it.
 * @param {Start} start
 * @param {Board} board
 * @param {boolean} isCurrent Whether "/" opens it.
 */
export function followGame(start, board, isCurrent) {
  // Without its number, Back from the scorecard would tee off the next hole.
  if (board.hole && start.kind === "hole" && start.hole !== board.hole.number) {
    start.hole = board.hole.number;
    history.replaceState(null, "", `?hole=${start.hole}`);
  }
  if (board.kind !== "ordinary") return;
  if (isCurrent && (start.kind === "current" || isLinkedDeal(start, board))) return;
  if (start.kind === "game" && start.game === board.game) return;
  const game = isCurrent ? undefined : board.game;
  Object.assign(start, { kind: isCurrent ? "current" : "game", game, beat: undefined });
  history.replaceState(null, "", isCurrent ? "/" : `/game/${game}/`);
  setTitle("");
}

/** @param {string} title */
function setTitle(title) {
  const site = gettext("Golf Solitaire");
  document.title = title ? `${title} · ${site}` : site;
  setText(find("h1"), title || site);
}
