/** How many of today's games on this device were won. */

/** @import { Board } from "./types.js" */
import { gettext } from "../lib/i18n.js";
import { load, save } from "../lib/storage.js";

const KEY = "golf.today";
const FORMAT = 1;

const today = () => new Date().toDateString();

/** @returns {Record<string, boolean>} Whether each game, by its id, has been won. */
function gamesToday() {
  const stored = load(KEY, FORMAT);
  return stored?.day === today() ? { ...stored.games } : {};
}

/** @param {Pick<Board, "game" | "status">} board A move has just been made on it. */
export function countInTally({ game, status }) {
  const games = gamesToday();
  const isWon = games[game] || status === "won";
  if (games[game] === isWon) return;
  save(KEY, { format: FORMAT, day: today(), games: { ...games, [game]: isWon } });
}

/** Empty until there are two games to add up. */
export function tallyText() {
  const results = Object.values(gamesToday());
  const counts = { won: results.filter(Boolean).length, played: results.length };
  return counts.played > 1 ? gettext("Won {won} of {played} today", counts) : "";
}
