/** Sharing a game as a replay. */

import { make } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { share } from "../lib/share.js";
import { post } from "./api.js";

/**
 * Call this inside the tap, as `share` says.
 * @param {string} text
 * @param {{game?: string, finish?: string | null}} which
 * @param {HTMLElement} container
 */
export async function shareReplay(text, which, container) {
  const reply = post("/api/replay/", which);
  await share(
    text,
    reply.then(({ url }) => url),
    container,
  );
  const lasts = gettext("The link works for {days} days.", { days: (await reply).days });
  const withdraw = make("a", { href: "/keep/#replays" }, gettext("Withdraw a link"));
  container.append(make("p", { class: "muted small" }, lasts, " ", withdraw));
}
