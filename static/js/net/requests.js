/** Requests and replies that need no socket of their own. */

/**
 * @import { Command, ErrorReply, Fields } from "./protocol.js"
 * @import { Requester } from "./socket.js"
 */
import { gettext } from "../lib/i18n.js";

export const NEEDS_SERVER = gettext("That needs the server, which is out of reach.");

/** @type {(id: string) => ErrorReply} The reply to a command that could not be sent. */
export const disconnected = (id) => ({
  type: "error",
  re: id,
  code: "disconnected",
  message: NEEDS_SERVER,
});

/**
 * Send a command with the device's time zone, or without it if the server does not know that zone.
 * @template {Command["type"]} Type
 * @param {Requester} socket
 * @param {Type} type
 * @param {Fields<Type>} fields
 * @param {{resend?: boolean}} [options]
 */
export async function requestInZone(socket, type, fields, options) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const reply = await socket.request(type, { ...fields, zone }, options);
  return reply.code === "bad_message" ? socket.request(type, fields, options) : reply;
}
