/** Links that were made at an address which only this computer can reach. */

import { gettext } from "./i18n.js";

const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * What to show beside a link that is meant for another person or device. Empty if they can open it.
 * @param {string | URL} link absolute
 */
export function loopbackNotice(link) {
  if (!LOOPBACK.test(new URL(link).hostname)) return "";
  return gettext(
    "This link works only on this computer, so no friend or phone can open it. Open the site by its network address, and make the link there.",
  );
}
