/** What the board says: a line to see, a live region to hear, and the state of the connection. */

/** @import { Connection } from "../net/socket.js" */
import { find, make, setText } from "../lib/dom.js";
import { soundRefusal } from "./sound.js";

const line = find(".notice-line");
const voice = find("#announcer");

/** A server restart is over sooner than this, and is not worth a word. */
const GRACE_MS = 1200;
/** @type {Partial<Record<Connection, string>>} */
const TROUBLE = {
  offline: "You are offline. Moves are kept, and sent when you are back.",
  unavailable: "The server cannot save just now. Play resumes by itself.",
};
let graceTimer = 0;

/** @param {string} text */
export function announce(text) {
  if (!text) return;
  // A new node is spoken even if it repeats the last; the one before may not have been spoken yet.
  voice.append(make("p", {}, text));
  while (voice.children.length > 2) voice.firstElementChild?.remove();
}

/**
 * @param {string} text Empty to clear the line.
 * @param {"prompt" | "refusal" | "advice" | "working"} [tone]
 */
export function show(text, tone = "advice") {
  setText(line, text);
  line.dataset.tone = tone;
}

/** @type {typeof show} */
export function say(text, tone) {
  show(text, tone);
  announce(text);
}

/** @param {string} reason */
export function refuse(reason) {
  say(reason, "refusal");
  soundRefusal();
}

/** @param {Record<string, any>} frame A `working` push. */
export function showProgress({ message, done, of }) {
  if (line.textContent !== message) announce(message);
  show(message, "working");
  const bar = document.createElement("progress");
  bar.setAttribute("aria-label", message);
  if (of) bar.value = done / of;
  line.replaceChildren(message, bar);
}

export function endProgress() {
  if (line.dataset.tone === "working") show("");
}

/** @param {Connection} connection */
export function showConnection(connection) {
  const banner = find(".connection");
  clearTimeout(graceTimer);
  const trouble = TROUBLE[connection];
  if (trouble) graceTimer = window.setTimeout(() => setText(banner, trouble), GRACE_MS);
  else setText(banner, "");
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
