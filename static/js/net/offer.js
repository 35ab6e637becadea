/** The one line that may follow a game: a suggestion to make a recovery key, or to install. */

import { make } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { offerInstall } from "../lib/install.js";
import { load, save } from "../lib/storage.js";
import { post, request } from "./api.js";

const KEY = "golf.offer";
const FORMAT = 1;

/**
 * Call at the end of each game.
 * @param {HTMLElement} container
 * @param {number} gamesPlayed
 */
export async function makeOffer(container, gamesPlayed) {
  container.replaceChildren();
  if (gamesPlayed <= 1 && "standalone" in navigator && navigator.standalone) {
    // On iOS, the installed app does not share Safari's cookies.
    const link = make("a", { href: "/enter/" }, gettext("Bring your progress here"));
    container.append(line(gettext("Played before in your browser?"), link));
  } else if (await isKeyOfferDue()) {
    const link = make("a", { href: "/keep/" }, gettext("Keep your progress"));
    container.append(line(gettext("Clearing this browser could lose your record."), link));
  } else {
    await offerInstall(container, gamesPlayed, hasKeyOrPasskey);
  }
}

/** @type {(text: string, link: HTMLElement) => HTMLElement} */
const line = (text, link) => make("p", { class: "muted install-offer" }, text, " ", link);

/** The server counts the days of play and the offers, so that all devices agree. */
async function isKeyOfferDue() {
  const day = new Date().toDateString();
  if (load(KEY, FORMAT)?.day === day) return false;
  const reply = await post("/api/key/offer/").catch(() => null);
  if (reply) save(KEY, { format: FORMAT, day });
  return Boolean(reply?.is_due);
}

async function hasKeyOrPasskey() {
  const ways = await request("/api/ways-in/")
    .then((response) => response.json())
    .catch(() => null);
  return Boolean(ways?.keys_made_ms.length || ways?.passkeys);
}
