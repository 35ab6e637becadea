/** Download, reset and erase. */

import { act, agreed } from "../../lib/action.js";
import { find, make } from "../../lib/dom.js";
import { forgetPlayer } from "../../lib/forget.js";
import { dropShelved } from "../../lib/record.js";
import { post, request } from "../../net/api.js";

/** @import { Progress } from "../../net/api.js" */

/** @param {{onReset: (progress: Progress) => void, onErased: () => void}} listeners */
export function offerDataControls({ onReset, onErased }) {
  offer("#download", null, async () => {
    const href = URL.createObjectURL(await (await request("/api/export/")).blob());
    make("a", { href, download: "golf-solitaire.json" }).click();
    return "Your data has gone to your downloads.";
  });
  offer("#reset", "#reset-dialog", async () => {
    const progress = await post("/api/stats/reset/");
    dropShelved();
    onReset(progress);
    return "Your statistics are reset, on the server and in this browser.";
  });
  offer("#erase", "#erase-dialog", async () => {
    await post("/api/erase/");
    forgetPlayer();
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
