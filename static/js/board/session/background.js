/** For a page other than the board that shows statistics, which waiting games would change. */

import { openStore } from "../../lib/durable.js";
import { Socket } from "../../net/socket.js";
import { canSync } from "./entry.js";
import { Journal } from "./journal.js";
import { Sync } from "./sync.js";

/**
 * Send the games that this device holds, now or when the connection returns. What the player must
 * be told about them stays in the journal, for the board.
 * @param {(waiting: number) => void} onCount Gets the number of games left, first and after each batch.
 */
export async function syncWaitingGames(onCount) {
  const journal = new Journal(await openStore());
  const waiting = () => journal.waiting.filter(canSync);
  const report = () => onCount(waiting().filter(({ steps }) => steps).length);
  report();
  if (!journal.holdsUnsent) return;
  const socket = new Socket({ onOpen }, { resend: false });

  async function onOpen() {
    const sync = new Sync(journal, socket);
    await sync.identify();
    while (sync.isIdentified && sync.due.length && socket.isOpen) {
      await sync.sendBatch();
      report();
    }
    if (sync.due.length === 0) socket.stop();
  }
}
