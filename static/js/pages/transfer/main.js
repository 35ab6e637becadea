/** The page that a transfer link opens. Nothing is sent until the player confirms. */

import { syncWaitingGames } from "../../board/session/background.js";
import { act } from "../../lib/action.js";
import { find, setText } from "../../lib/dom.js";
import { forgetPlayer } from "../../lib/forget.js";
import { ngettext } from "../../lib/i18n.js";
import { gamesPlayed } from "../../lib/record.js";
import { freeze } from "../../lib/storage.js";
import { fetchProgress, post } from "../../net/api.js";

/** @param {"confirm" | "no-code" | "done"} step */
function show(step) {
  for (const id of ["confirm", "no-code", "done"]) find(`#${id}`).hidden = id !== step;
}

/** Without any punctuation that the link picked up from the sentence around it. */
function codeInAddress() {
  return /^#([\w-]+)/.exec(location.hash)?.[1];
}

function start() {
  find("#transfer-status").textContent = "";
  show(codeInAddress() ? "confirm" : "no-code");
}

async function redeem() {
  const { name } = await post("/api/transfer/redeem/", { code: codeInAddress() });
  freeze();
  forgetPlayer();
  history.replaceState(null, "", location.pathname);
  find("#new-name").textContent = name;
  show("done");
  find("#done h2").focus();
  return "";
}

async function warnOfLoss() {
  const progress = await fetchProgress().catch(() => null);
  const games = progress ? gamesPlayed(progress.record) : 0;
  if (!games) return;
  const words = ngettext(
    "This device has {count} game on record, which you would lose unless the link was made here.",
    "This device has {count} games on record, which you would lose unless the link was made here.",
    games,
  );
  setText(find("#left-behind"), words);
}

/** @param {number} games How many this device has yet to send. */
function warnOfUnsent(games) {
  const words = ngettext(
    "This device holds {count} game that it has not sent yet. Going on now deletes it.",
    "This device holds {count} games that it has not sent yet. Going on now deletes them.",
    games,
  );
  setText(find("#unsent"), games ? words : "");
}

const button = find("#redeem");
button.addEventListener("click", () => act(button, find("#transfer-status"), redeem));
addEventListener("hashchange", start);
start();
syncWaitingGames((games) => {
  warnOfUnsent(games);
  warnOfLoss();
});
