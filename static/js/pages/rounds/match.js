/** Asking for a match, from any page. */

import { ask, leaveFor } from "../../net/live.js";

/**
 * @import { Fields } from "../../net/protocol.js"
 * @import { Socket } from "../../net/socket.js"
 * @import { Scorecard } from "./golf.js"
 */

/**
 * Goes to the first hole once both seats are filled.
 * @type {(socket: Socket, fields: Fields<"match">) => Promise<string>}
 */
export async function playMatch(socket, fields) {
  const { round } = /** @type {Scorecard} */ (await ask(socket, "match", fields));
  return leaveFor(`/round/${round}/play/`);
}
