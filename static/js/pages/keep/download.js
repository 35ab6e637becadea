/** Saving the player's data as a file, and putting such a file back. */

import { act } from "../../lib/action.js";
import { find, make } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { gamesPlayed } from "../../lib/record.js";
import { Refusal, request } from "../../net/api.js";
import { onPress } from "../parts/press.js";

const PATIENCE_MS = 60 * 60_000;
const [status, button] = [find("#file-status"), find("#put-back")];
/** @type {HTMLInputElement} */
const chooser = find("#file");

async function download() {
  const response = await request("/api/export/", { signal: AbortSignal.timeout(PATIENCE_MS) });
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: "golf-solitaire.json" }).click();
  return gettext("Your data has gone to your downloads.");
}

/** @param {File} file */
async function putBack(file) {
  const limit = Number(chooser.dataset.mostBytes);
  if (file.size > limit) {
    const megabytes = Math.floor(limit / 2 ** 20);
    throw new Refusal(
      gettext("That file is too large: a download has at most {megabytes} MB.", { megabytes }),
    );
  }
  status.textContent = gettext("Putting it back. A long history can take some minutes.");
  const response = await request("/api/import/", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: file,
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  return ngettext(
    "The file is back. You have {count} game on record.",
    "The file is back. You have {count} games on record.",
    gamesPlayed((await response.json()).record),
  );
}

export function offerDownload() {
  onPress(find("#download"), status, download);
  button.addEventListener("click", () => button.hasAttribute("aria-disabled") || chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    if (file) await act(button, status, () => putBack(file));
    // Otherwise choosing the same file again would be no change.
    chooser.value = "";
  });
}
