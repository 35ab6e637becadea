/** The games that this browser has yet to send, for a page that is about to change its player. */

import { Journal } from "../../board/session/journal.js";
import { openStore } from "../../lib/durable.js";

/**
 * The journal, once it knows whose it is. Games that were played before any connection have no
 * owner until then, and would go to whoever came next.
 * @param {import("./ways-in.js").WaysIn} ways
 */
export async function journalOf({ owner, former_owners }) {
  const journal = new Journal(await openStore());
  journal.claim(owner, former_owners);
  return journal;
}

/** @param {Journal} journal */
export const unsentGames = (journal) =>
  journal.waiting.filter(({ steps, closing }) => steps || closing).length;
