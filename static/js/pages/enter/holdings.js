/** What this device has of its own, named before it takes another player. */

import { ngettext } from "../../lib/i18n.js";
import { gamesPlayed } from "../../lib/record.js";
import { fetchProgress, request } from "../../net/api.js";
import { journalOf, unsentGames } from "../parts/unsent.js";
import { namedWaysIn } from "../parts/ways-in.js";

/** @param {string} path */
const fetchJson = async (path) => (await request(path)).json();

/**
 * @param {import("../parts/ways-in.js").WaysIn} ways
 * @returns {Promise<string[]>} a line for each kind of thing
 */
export async function holdings(ways) {
  const [progress, history, { clubs }, { total: replays }, journal] = await Promise.all([
    fetchProgress(),
    fetchJson("/api/history/"),
    fetchJson("/api/clubs/"),
    fetchJson("/api/replays/"),
    journalOf(ways),
  ]);
  // A reset of the statistics leaves the history.
  const games = Math.max(gamesPlayed(progress.record), history.total);
  const { dates_played: days } = /** @type {any} */ (progress);
  const [rounds, unsent] = [progress.rounds.length, unsentGames(journal)];
  return [
    games &&
      ngettext(
        "{count} game, with its statistics, history and puzzles",
        "{count} games, with their statistics, history and puzzles",
        games,
      ),
    days &&
      ngettext(
        "{count} day of dailies, with streaks and leaderboard results",
        "{count} days of dailies, with streaks and leaderboard results",
        days,
      ),
    rounds && ngettext("{count} round", "{count} rounds", rounds),
    clubs.length && ngettext("{count} club", "{count} clubs", clubs.length),
    replays && ngettext("{count} shared replay", "{count} shared replays", replays),
    unsent &&
      ngettext("{count} game waiting to be sent", "{count} games waiting to be sent", unsent),
    namedWaysIn(ways),
  ].filter(Boolean);
}
