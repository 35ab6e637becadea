/** One field for any key, code or link. No player is taken until the person has confirmed it. */

import { act } from "../../lib/action.js";
import { find, make, setText } from "../../lib/dom.js";
import { forgetPlayer } from "../../lib/forget.js";
import { gettext } from "../../lib/i18n.js";
import { freeze, load, save } from "../../lib/storage.js";
import { post, Refusal } from "../../net/api.js";
import { leaveFor } from "../../net/live.js";
import { canUsePasskeys, redeemPasskey } from "../parts/passkey.js";
import { onPress } from "../parts/press.js";
import { journalOf } from "../parts/unsent.js";
import { fetchWaysIn } from "../parts/ways-in.js";
import { holdings } from "./holdings.js";

/**
 * @import { WaysIn } from "../parts/ways-in.js"
 * @typedef {(choice: {merge: boolean}) => Promise<{name: string, owner: string}>} Redeem
 */

/** @type {HTMLInputElement} */
const field = find("#code");
const [status, joinStatus] = [find("#enter-status"), find("#join-status")];
/** @type {{redeem: Redeem, own: WaysIn}} What the question on the screen is about. */
let asked;

/** @param {"entry" | "confirm" | "done"} step */
function show(step) {
  for (const id of ["entry", "confirm", "done"]) find(`#${id}`).hidden = id !== step;
  (step === "entry" ? field : find(`#${step} h2`)).focus();
}

async function lookUp() {
  if (!field.value.trim()) throw new Refusal(gettext("Paste or type it first."));
  const { kind, url, code, name, is_own } = await post("/api/enter/", { text: field.value });
  if (kind === "page") return leaveFor(url);
  if (kind === "transfer")
    return ask((choice) => post("/api/transfer/redeem/", { ...choice, code }));
  if (is_own) return gettext("That key works, and this device has its progress already.");
  return ask((choice) => post("/api/key/redeem/", { ...choice, key: code }), name);
}

/**
 * @param {Redeem} redeem
 * @param {string} [name] Of the player to be taken, if it is known.
 */
async function ask(redeem, name) {
  const own = await fetchWaysIn();
  // Data that cannot be read must not bar the way back to a good record.
  const held = await holdings(own).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return [gettext("Its play could not be listed just now.")];
  });
  asked = { redeem, own };
  const title = name ? gettext("Carry on as {name}?", { name }) : gettext("Carry on here?");
  setText(find("#confirm-title"), title);
  setText(find("#own-name"), own.name);
  find("#holdings").replaceChildren(...held.map((line) => make("li", {}, line)));
  find("#two-players").hidden = held.length === 0;
  find("#redeem").hidden = held.length > 0;
  joinStatus.textContent = "";
  show("confirm");
  return "";
}

/** @param {boolean} merge */
async function join(merge) {
  const { redeem, own } = asked;
  const { name, owner } = await redeem({ merge });
  (await journalOf(own)).claim(owner, merge ? [own.owner] : []);
  // The last record is another player's, or part of the new one. It must not be shelved as lost.
  save("golf.record", { ...load("golf.record", 1), format: 1, current: null });
  freeze();
  forgetPlayer("changed");
  history.replaceState(null, "", location.pathname);
  field.value = "";
  setText(find("#new-name"), name);
  find("#give-back").hidden = merge || owner === own.owner;
  show("done");
  return "";
}

/** A transfer link or a key's QR code. A key lasts, so it leaves the address at once. */
function readAddress() {
  if (location.hash.length < 2 || location.hash === "#main") return;
  field.value = location.href;
  if (location.pathname === "/enter/") {
    field.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
  }
  show("entry");
  act(find("#go"), status, lookUp);
}

find("#entry form").addEventListener("submit", (event) => {
  event.preventDefault();
  act(find("#go"), status, lookUp);
});
find("#passkey-choice").hidden = !canUsePasskeys;
onPress(find("#use-passkey"), status, () => ask(redeemPasskey));
onPress(find("#redeem"), joinStatus, () => join(true));
onPress(find("#merge"), joinStatus, () => join(true));
onPress(find("#keep-apart"), joinStatus, () => join(false));
find("#not-now").addEventListener("click", () => show("entry"));
addEventListener("hashchange", readAddress);
readAddress();
