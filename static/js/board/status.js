/** The small mark that says what the server has yet to get, and the panel for having no game. */

/**
 * @import { Connection } from "../net/socket.js"
 * @import { Link } from "./session/link.js"
 */
import { find, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** A server restart is over sooner than this, and is not worth a word. */
const GRACE_MS = 1200;
/** @type {Partial<Record<Connection, string>>} */
const STATES = {
  offline: gettext("Offline"),
  unavailable: gettext("Server cannot save"),
  blocked: gettext("WebSocket blocked"),
};

const mark = find(".sync-mark");
let graceTimer = 0;
let isPastGrace = false;

/** @param {Link} link */
export function showStatus(link) {
  if (!link.isCutOff) {
    clearTimeout(graceTimer);
    graceTimer = 0;
    isPastGrace = false;
  } else if (!graceTimer) {
    const wait = navigator.onLine ? GRACE_MS : 0;
    graceTimer = window.setTimeout(() => {
      isPastGrace = true;
      showStatus(link);
    }, wait);
  }
  setText(mark, isPastGrace ? statusText(link) : "");
}

/** @param {Link} link */
function statusText({ session, socket }) {
  const { journal } = session;
  const games = journal.waiting.filter(({ steps, closing }) => steps || closing).length;
  const state = STATES[socket.connection] ?? gettext("Not saved yet");
  if (!games) return state;
  if (!journal.isKept) return gettext("{state}: keep this tab open", { state });
  return ngettext("{state}, {count} game to sync", "{state}, {count} games to sync", games, {
    state,
  });
}

/**
 * Explain, in place of the cards, why there is no game.
 * @param {string} title Empty to take the explanation away.
 * @param {string} [message]
 */
export function showProblem(title, message = "") {
  const panel = find(".problem");
  panel.hidden = !title;
  setText(find("h2", panel), title);
  setText(find("p", panel), message);
}
