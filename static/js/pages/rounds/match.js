/** Asking for a match, from any page. */

import { load, save } from "../../lib/storage.js";
import { ask, leaveFor } from "../../net/live.js";

/**
 * @import { Fields } from "../../net/protocol.js"
 * @import { Socket } from "../../net/socket.js"
 * @import { Scorecard } from "./golf.js"
 */

const KEY = "golf.match";
const FORMAT = 1;

/**
 * Choose the rules of this browser's last match, in a form that asks for one.
 * @param {HTMLFormElement} form
 */
export function offerLastRules(form) {
  form.rules.value = load(KEY, FORMAT)?.rules ?? form.rules.value;
}

/**
 * Goes to the first hole once both seats are filled.
 * @type {(socket: Socket, fields: Fields<"match">) => Promise<string>}
 */
export async function playMatch(socket, fields) {
  save(KEY, { format: FORMAT, rules: fields.rules });
  const { round } = /** @type {Scorecard} */ (await ask(socket, "match", fields));
  return leaveFor(`/round/${round}/play/`);
}
