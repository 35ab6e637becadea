/** Signing out the other devices, and making this one forget the player. */

import { syncWaitingGames } from "../../board/session/background.js";
import { agreed } from "../../lib/action.js";
import { find, setText } from "../../lib/dom.js";
import { forgetPlayer } from "../../lib/forget.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { freeze } from "../../lib/storage.js";
import { post } from "../../net/api.js";
import { onPress } from "../parts/press.js";
import { journalOf, unsentGames } from "../parts/unsent.js";
import { namedWaysIn } from "../parts/ways-in.js";
import { makeKey } from "./logins.js";

/**
 * @import { WaysIn } from "../parts/ways-in.js"
 * @typedef {() => Promise<WaysIn>} Refresh
 */

/** How long waiting games get to reach the server, before the player is asked about them. */
const SYNC_MS = 5000;

/** @param {WaysIn} ways */
function whatLetsBackIn(ways) {
  const named = namedWaysIn(ways);
  return named
    ? gettext("Someone can still get back in with: {ways}.", { ways: named })
    : gettext("You have no key or passkey, so this browser is then the only way to your progress.");
}

/** @param {Refresh} refresh */
async function signOutOthers(refresh) {
  const ways = await refresh();
  /** @type {HTMLInputElement} */
  const replace = find("#replace-logins");
  replace.checked = false;
  find("#replace-choice").hidden = !namedWaysIn(ways);
  setText(find("#sign-out-warning"), whatLetsBackIn(ways));
  if (!(await agreed("#sign-out-dialog"))) return "";
  // These end first, or they would let someone straight back in.
  if (replace.checked) {
    await post("/api/passkey/remove/");
    await makeKey(ways);
  }
  // With the first reply's cookie, this browser stays signed in even if the second reply is lost.
  await post("/api/sign-out-others/", { prepare: true });
  await post("/api/sign-out-others/");
  const left = whatLetsBackIn(await refresh());
  return `${gettext("Every other device is signed out.")} ${left}`;
}

/** @param {WaysIn} ways */
async function warnOfLoss(ways) {
  const games = unsentGames(await journalOf(ways));
  const unsent = ngettext(
    "{count} game here has not reached the server, and would be lost. Open the board to send it.",
    "{count} games here have not reached the server, and would be lost. Open the board to send them.",
    games,
  );
  const noWayBack = gettext(
    "You have no key or passkey. Unless another device has your progress, you will lose it for good.",
  );
  setText(
    find("#forget-warning"),
    `${namedWaysIn(ways) ? "" : noWayBack} ${games ? unsent : ""}`.trim(),
  );
}

/** @param {Refresh} refresh */
async function forgetDevice(refresh) {
  const ways = await refresh();
  await journalOf(ways);
  await new Promise((done) => {
    setTimeout(done, SYNC_MS);
    syncWaitingGames((games) => games || done(null));
  });
  await warnOfLoss(ways);
  if (!(await agreed("#forget-dialog"))) return "";
  await post("/api/forget-device/");
  freeze();
  forgetPlayer("forgotten");
  // Removed, not hidden: it may hold a key or a transfer link.
  find("#keep").remove();
  find("#given-back").hidden = !ways.is_borrowed;
  find("#forgotten").hidden = false;
  find("#forgotten h2").focus();
  return "";
}

/** @param {Refresh} refresh */
export function offerDeviceControls(refresh) {
  const status = find("#device-status");
  onPress(find("#sign-out"), status, () => signOutOthers(refresh));
  onPress(find("#forget"), status, () => forgetDevice(refresh));
}
