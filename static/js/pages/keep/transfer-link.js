/** Making a transfer link, and taking it off the screen when it runs out. */

import { find } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { loopbackNotice } from "../../lib/loopback.js";
import { post } from "../../net/api.js";
import { copyFrom } from "../parts/copy.js";
import { onPress } from "../parts/press.js";

/** @type {HTMLInputElement} */
const field = find("#transfer-url");
const [button, status, link] = [find("#make-link"), find("#link-status"), find("#transfer-link")];
let expiry = 0;

async function makeLink() {
  const { url, qr, expires_in_ms } = await post("/api/transfer/");
  field.value = url;
  find("#transfer-qr").setAttribute("src", qr);
  const notice = find("#only-here");
  notice.textContent = loopbackNotice(url);
  notice.hidden = !notice.textContent;
  link.hidden = false;
  clearTimeout(expiry);
  expiry = window.setTimeout(expire, expires_in_ms);
  const minutes = Math.round(expires_in_ms / 60_000);
  return ngettext(
    "Your link is ready. It works once, within {count} minute.",
    "Your link is ready. It works once, within {count} minutes.",
    minutes,
  );
}

function expire() {
  if (link.contains(document.activeElement)) button.focus();
  link.hidden = true;
  field.value = "";
  status.textContent = gettext("That link has run out. Make another when you are ready.");
}

export function offerTransfer() {
  onPress(button, status, makeLink);
  onPress(find("#copy-link"), status, () => copyFrom(field));
}
