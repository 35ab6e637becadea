/** "Keep your progress": keys, passkeys, devices, the download and shared replays. */

import { find, setText } from "../../lib/dom.js";
import { isFrozen } from "../../lib/storage.js";
import { Refusal } from "../../net/api.js";
import { describeSafety, fetchWaysIn } from "../parts/ways-in.js";
import { offerDeviceControls } from "./devices.js";
import { offerDownload } from "./download.js";
import { offerLogins, showLogins } from "./logins.js";
import { offerReplays } from "./replays.js";
import { offerTransfer } from "./transfer-link.js";

/** Every question on this page is asked about the server's present state, so each calls this. */
async function refresh() {
  const ways = await fetchWaysIn();
  setText(find("#trouble"), "");
  setText(find("#safety"), describeSafety(ways));
  find("#borrowed").hidden = !ways.is_borrowed;
  showLogins(ways);
  return ways;
}

function refreshQuietly() {
  if (document.hidden || isFrozen) return;
  refresh().catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    setText(find("#trouble"), error.message);
  });
}

function openLinkedFold() {
  const fold = document.querySelector("details:target");
  if (fold instanceof HTMLDetailsElement) fold.open = true;
}

offerLogins(refresh);
offerTransfer();
offerDeviceControls(refresh);
offerDownload();
offerReplays();
addEventListener("online", refreshQuietly);
document.addEventListener("visibilitychange", refreshQuietly);
addEventListener("hashchange", openLinkedFold);
addEventListener("load", openLinkedFold);
refreshQuietly();
