/** In a crowd, the server sends only the player's own ranks between whole standings. */

import { DAILY_RULES } from "../../lib/format.js";

/**
 * @import { FrameOf } from "../../net/protocol.js"
 * @import { Standings } from "./types.js"
 */

const TOP_ROWS = 10;

/**
 * The rows below the top ten are the player's neighbours, so they move as far as the player does.
 * @param {Standings} standings
 * @param {FrameOf<"ranks">} ranks
 */
export function updateRanks(standings, ranks) {
  if (ranks.date !== standings.date) return;
  for (const rules of DAILY_RULES) {
    const standing = standings.deals[rules];
    for (const board of /** @type {const} */ (["clean", "open"])) {
      const [before, now] = [standing.you[board], ranks.deals[rules]?.[board]];
      if (!before || !now) continue;
      standing.you[board] = now;
      for (const row of standing[board]) {
        if (row.rank > TOP_ROWS) row.rank += now.rank - before.rank;
      }
    }
  }
}
