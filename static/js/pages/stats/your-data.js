/** Reset and erase. */

import { act, agreed } from "../../lib/action.js";
import { find, setText } from "../../lib/dom.js";
import { forgetPlayer } from "../../lib/forget.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { dropShelved } from "../../lib/record.js";
import { freeze } from "../../lib/storage.js";
import { post } from "../../net/api.js";

/** @import { Progress } from "../../net/api.js" */

/** @param {number} games How many this device has yet to send. */
export function warnOfUnsent(games) {
  const words = ngettext(
    "This device also holds {count} game that it has not sent yet. That will be deleted too.",
    "This device also holds {count} games that it has not sent yet. They will be deleted too.",
    games,
  );
  setText(find("#erase-warning"), games ? words : "");
}

/** @param {{onReset: (progress: Progress) => void, onErased: () => void}} listeners */
export function offerDataControls({ onReset, onErased }) {
  offer("#reset", "#reset-dialog", async () => {
    const progress = await post("/api/stats/reset/");
    dropShelved();
    onReset(progress);
    return gettext("Your statistics are reset, on the server and in this browser.");
  });
  offer("#erase", "#erase-dialog", async () => {
    await post("/api/erase/");
    freeze();
    forgetPlayer("erased");
    onErased();
    return "";
  });
}

/**
 * @param {string} selector
 * @param {string} question the dialog that asks first
 * @param {() => Promise<string>} work
 */
function offer(selector, question, work) {
  const button = find(selector);
  button.addEventListener("click", async () => {
    if (await agreed(question)) act(button, find("#data-status"), work);
  });
}
