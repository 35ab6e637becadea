/** What the board says: a line to see, and a live region to hear. */

import { find, make, setText } from "../lib/dom.js";
import { soundRefusal } from "./sound.js";

/** @typedef {{label: string, href?: string, action?: string}} Offer A link, or a `data-do`. */

const line = find(".notice-line");
const voice = find("#announcer");
/** @type {(() => boolean) | null} Whether the cause of the line's text still holds. */
let cause = null;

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
  cause = null;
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

/**
 * Say something that is true only for a time. `checkNotice` takes it away afterwards.
 * @type {(holds: () => boolean, text: string, tone?: Parameters<typeof show>[1]) => void}
 */
export function sayWhile(holds, text, tone) {
  say(text, tone);
  cause = holds;
}

export function checkNotice() {
  if (cause && !cause()) show("");
}

/** @type {(reason: string, holds?: () => boolean) => void} */
export function refuse(reason, holds = () => true) {
  sayWhile(holds, reason, "refusal");
  soundRefusal();
}

/** @param {import("../net/protocol.js").Working} frame */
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
