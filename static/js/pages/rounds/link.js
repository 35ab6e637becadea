/** The link in rounds/invite.html, which a club's page has too. */

import { find, make } from "../../lib/dom.js";
import { loopbackNotice } from "../../lib/loopback.js";

/** Returns the link's field. */
export function offerLink() {
  /** @type {HTMLInputElement} */
  const link = find("#link");
  link.addEventListener("focus", () => link.select());
  // The outcome of sharing replaces this notice, and repeats it.
  const notice = loopbackNotice(link.value);
  if (notice) find("#link-shared").append(make("p", { class: "notice" }, notice));
  return link;
}
