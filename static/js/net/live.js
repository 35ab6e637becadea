/** The socket, for a page that has a #trouble notice and buttons that send commands. */

import { find, findAll, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { Refusal } from "./api.js";
import { NEEDS_SERVER, requestInZone } from "./requests.js";
import { Socket } from "./socket.js";

/**
 * @import { Command, Fields } from "./protocol.js"
 * @import { Connection, Listeners } from "./socket.js"
 */

/** @type {Partial<Record<Connection, string>>} */
const TROUBLE = {
  offline: gettext("The connection is lost. This page will catch up when it returns."),
  unavailable: gettext("The server cannot reach its records just now. This page will keep trying."),
  "no-cookie": gettext(
    "This site needs its cookie to keep your game. Allow cookies for it, then reload.",
  ),
  blocked: gettext(
    "Pages load, but this network or the site’s proxy blocks WebSockets, which this page needs.",
  ),
};

/** @param {Listeners} [listeners] */
export function connect(listeners) {
  return new Socket({
    ...listeners,
    onConnection(connection) {
      setText(find("#trouble"), TROUBLE[connection] ?? "");
      if (connection !== "online") return;
      for (const status of findAll(".error")) {
        if (status.textContent === NEEDS_SERVER) setText(status, "");
      }
    },
  });
}

/**
 * The reply to a command that succeeded; an error throws a Refusal, which `act` shows.
 * @template {Command["type"]} Type
 * @param {Socket} socket
 * @param {Type} type
 * @param {Fields<Type>} fields
 * @param {{inZone?: boolean}} [options] Whether to add the device's time zone.
 */
export async function ask(socket, type, fields, { inZone = false } = {}) {
  // Say so at once, and do not act minutes later on a button that was pressed and forgotten.
  if (!socket.isOpen && socket.connection !== "connecting") throw new Refusal(NEEDS_SERVER);
  const reply = await (inZone ? requestInZone(socket, type, fields) : socket.request(type, fields));
  if (reply.type === "error") throw new Refusal(reply.message);
  return reply;
}

/**
 * Go to another page. This settles only if the player comes back, so the button that asked stays
 * busy meanwhile and a second press makes no second game.
 * @param {string} path
 * @returns {Promise<string>}
 */
export function leaveFor(path) {
  location.assign(path);
  return new Promise((resolve) => addEventListener("pageshow", () => resolve(""), { once: true }));
}
