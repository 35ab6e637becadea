/** The page that a transfer link opens. Nothing is sent until the player confirms. */

import { act } from "../../lib/action.js";
import { find } from "../../lib/dom.js";
import { forgetPlayer } from "../../lib/forget.js";
import { count } from "../../lib/format.js";
import { gamesPlayed } from "../../lib/record.js";
import { fetchProgress, post } from "../../net/api.js";

/** @param {"confirm" | "no-code" | "done"} step */
function show(step) {
  for (const id of ["confirm", "no-code", "done"]) find(`#${id}`).hidden = id !== step;
}

function start() {
  find("#transfer-status").textContent = "";
  show(location.hash.length > 1 ? "confirm" : "no-code");
}

async function redeem() {
  const { name } = await post("/api/transfer/redeem/", { code: location.hash.slice(1) });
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
  find("#left-behind").textContent =
    `This device has ${count(games, "game")} on record, which you would lose unless the link was made here.`;
}

const button = find("#redeem");
button.addEventListener("click", () => act(button, find("#transfer-status"), redeem));
addEventListener("hashchange", start);
start();
warnOfLoss();
