/** Download, reset and erase. */

import { act, agreed } from "../../lib/action.js";
import { find, make, setText } from "../../lib/dom.js";
import { forgetPlayer } from "../../lib/forget.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { dropShelved } from "../../lib/record.js";
import { freeze } from "../../lib/storage.js";
import { post, request } from "../../net/api.js";

/** @import { Progress } from "../../net/api.js" */

const eraseWarning = make("p", { class: "notice", id: "erase-unsent" });
find("#erase-detail").after(eraseWarning);
for (const described of [find("#erase-dialog"), find("#erase-dialog [autofocus]")]) {
  const ids = described.getAttribute("aria-describedby");
  described.setAttribute("aria-describedby", `${ids} erase-unsent`);
}

/** @param {number} games How many this device has yet to send. */
export function warnOfUnsent(games) {
  const words = ngettext(
    "This device also holds {count} game that it has not sent yet. That will be deleted too.",
    "This device also holds {count} games that it has not sent yet. They will be deleted too.",
    games,
  );
  setText(eraseWarning, games ? words : "");
}

/** @param {{onReset: (progress: Progress) => void, onErased: () => void}} listeners */
export function offerDataControls({ onReset, onErased }) {
  offer("#download", null, async () => {
    const href = URL.createObjectURL(await (await request("/api/export/")).blob());
    make("a", { href, download: "golf-solitaire.json" }).click();
    return gettext("Your data has gone to your downloads.");
  });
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
 * @param {string | null} question the dialog that asks first
 * @param {() => Promise<string>} work
 */
function offer(selector, question, work) {
  const button = find(selector);
  button.addEventListener("click", async () => {
    if (!question || (await agreed(question))) act(button, find("#data-status"), work);
  });
}
