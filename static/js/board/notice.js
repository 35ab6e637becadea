/** What the board says: a line to see, and a live region to hear. */

import { find, make, setText } from "../lib/dom.js";
import { soundRefusal } from "./sound.js";

/** @typedef {{label: string, href?: string, action?: string}} Offer A link, or a `data-do`. */

const line = find(".notice-line");
const voice = find("#announcer");

/** @param {string} text */
export function announce(text) {
  if (!text) return;
  // A new node is spoken even if it repeats the last; the one before may not have been spoken yet.
  voice.append(make("p", {}, text));
  while (voice.children.length > 3) voice.firstElementChild?.remove();
}

/**
 * @param {string} text Empty to clear the line.
 * @param {"prompt" | "refusal" | "advice" | "working"} [tone]
 * @param {Offer} [offer]
 */
export function show(text, tone = "advice", offer = undefined) {
  setText(line, text);
  line.dataset.tone = tone;
  if (!offer) return;
  const { label, href, action = "" } = offer;
  const control = href
    ? make("a", { href }, label)
    : make("button", { type: "button", "data-do": action }, label);
  line.append(" ", control);
}

export const isSilent = () => line.textContent === "";

/** @type {typeof show} */
export function say(text, tone, offer) {
  show(text, tone, offer);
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
  const bar = make("progress", { "aria-label": message });
  if (of) bar.value = done / of;
  line.replaceChildren(message, bar);
}

export const isWorking = () => line.dataset.tone === "working";

export function endProgress() {
  if (isWorking()) show("");
}
