/** The statistics page. It shows the browser's copy at once, and the server's when that arrives. */

import { agreed } from "../../lib/action.js";
import { find, make, setChildren, setText } from "../../lib/dom.js";
import { dropShelved, keepRecord, loadCopies } from "../../lib/record.js";
import { fetchProgress, Outage, Refusal } from "../../net/api.js";
import { offerRename, showName } from "../parts/name.js";
import { showChart } from "./chart.js";
import { showDays, showRoundBests, showRounds } from "./history.js";
import { recordTable } from "./record-table.js";
import { offerTransfer } from "./transfer-link.js";
import { offerDataControls } from "./your-data.js";

/**
 * @import { PlayerRecord } from "../../lib/record.js"
 * @import { Progress } from "../../net/api.js"
 */

const RETRY_MS = 5000;
/** Rises with each fetch, reset and erase, so that an answer they overtook is dropped. */
let turn = 0;
let retry = 0;

async function refresh() {
  if (find("#stats").hidden) return;
  clearTimeout(retry);
  const mine = ++turn;
  try {
    const progress = await fetchProgress();
    if (mine === turn) showProgress(progress);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (mine === turn) showTrouble(error);
  }
}

/** @param {Refusal} refusal */
function showTrouble(refusal) {
  const copy = loadCopies().current;
  const isOutage = refusal instanceof Outage;
  const cause = isOutage
    ? "The server is out of reach; this page will keep trying."
    : refusal.message;
  const meanwhile = copy ? " Meanwhile, here is your browser’s copy of your record." : "";
  setText(find("#trouble"), cause + meanwhile);
  showRecord(copy);
  if (isOutage) retry = window.setTimeout(refresh, RETRY_MS);
}

/** @param {Progress} progress */
function showProgress(progress) {
  turn++;
  keepRecord(progress.record);
  setText(find("#trouble"), "");
  find("#stats").classList.add("loaded");
  showRecord(progress.record);
  showDays(progress);
  showRounds(progress.rounds);
  showName(progress.name);
}

/** @param {PlayerRecord | null} record */
function showRecord(record) {
  setChildren(find("#record"), [recordTable(record, "Your statistics")]);
  showChart(record?.recent ?? []);
  showRoundBests(record?.round_bests ?? []);
  showShelved();
}

function showShelved() {
  const { shelved } = loadCopies();
  find("#shelved").hidden = shelved.length === 0;
  const copies = shelved.map((copy, index) => {
    const began = new Date(copy.since_ms).toLocaleDateString("en-GB", { dateStyle: "long" });
    const table = recordTable(copy, `Earlier record ${index + 1}`);
    return make("div", {}, make("h3", {}, `Begun on ${began}`), table);
  });
  setChildren(find("#shelved-records"), copies);
}

function showErased() {
  turn++;
  find("#stats").hidden = true;
  find("#erased").hidden = false;
  find("#erased h2").focus();
}

find("#drop-shelved").addEventListener("click", async () => {
  if (!(await agreed("#shelved-dialog"))) return;
  dropShelved();
  showShelved();
  find("#record-title").focus();
});
offerRename();
offerTransfer();
offerDataControls({ onReset: showProgress, onErased: showErased });
addEventListener("online", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
showRecord(loadCopies().current);
// The sections above a linked one change height as they fill.
refresh().then(() => document.querySelector(":target")?.scrollIntoView());
