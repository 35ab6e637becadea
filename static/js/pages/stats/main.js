/** The statistics page. It shows the browser's copy at once, and the server's when that arrives. */

import { syncWaitingGames } from "../../board/session/background.js";
import { agreed } from "../../lib/action.js";
import { find, make, setChildren, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { dropShelved, gamesPlayed, keepRecord, loadCopies } from "../../lib/record.js";
import { fetchProgress, Outage, Refusal } from "../../net/api.js";
import { renewSession } from "../../net/identity.js";
import { localDay } from "../history/words.js";
import { offerRename, showName } from "../parts/name.js";
import { showStreaks } from "../parts/streaks.js";
import { describeSafety, fetchWaysIn } from "../parts/ways-in.js";
import { showChart } from "./chart.js";
import { showDays, showOwnRounds, showRoundBests } from "./dailies-and-rounds.js";
import { recordTable } from "./record-table.js";
import { offerDataControls, warnOfUnsent } from "./your-data.js";

/**
 * @import { PlayerRecord } from "../../lib/record.js"
 * @import { Progress } from "../../net/api.js"
 */

const RETRY_MS = 5000;
/** Rises with each fetch, reset and erase, so that an answer they overtook is dropped. */
let latestRequest = 0;
let retry = 0;
/** @type {string[]} A copy of their record is no loss: the present record includes it. */
let mergedOwners = [];

async function refresh() {
  if (find("#stats").hidden) return;
  clearTimeout(retry);
  const mine = ++latestRequest;
  try {
    const [progress, ways] = await Promise.all([fetchProgress(), fetchWaysIn()]);
    // An erase on another device looks like a lost record, whose copy would be kept.
    if (mine === latestRequest && !gamesPlayed(progress.record)) await renewSession();
    if (mine !== latestRequest) return;
    mergedOwners = ways.former_owners;
    setText(find("#safety"), describeSafety(ways));
    showProgress(progress);
    await showOwnRounds();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (mine === latestRequest) showTrouble(error);
  }
}

/** @param {Refusal} refusal */
function showTrouble(refusal) {
  const copy = loadCopies().current;
  const isOutage = refusal instanceof Outage;
  const cause = isOutage
    ? gettext("The server is out of reach; this page will keep trying.")
    : refusal.message;
  const meanwhile = gettext("Meanwhile, here is your browser’s copy of your record.");
  setText(find("#trouble"), copy ? `${cause} ${meanwhile}` : cause);
  showRecord(copy);
  if (isOutage) retry = window.setTimeout(refresh, RETRY_MS);
}

/** @param {Progress} progress */
function showProgress(progress) {
  keepRecord(progress.record);
  setText(find("#trouble"), "");
  find("#stats").classList.add("loaded");
  showRecord(progress.record);
  showStreaks(progress);
  showDays(progress);
  showName(progress.name);
}

/** @param {PlayerRecord | null} record */
function showRecord(record) {
  setChildren(find("#record"), [recordTable(record, gettext("Your statistics"))]);
  showChart(record?.recent ?? []);
  showRoundBests(record?.round_bests ?? []);
  showShelved();
}

function showShelved() {
  const shelved = loadCopies().shelved.filter(({ owner = "" }) => !mergedOwners.includes(owner));
  find("#shelved").hidden = shelved.length === 0;
  const copies = shelved.map((copy, index) => {
    const began = gettext("Begun on {date}", { date: localDay(copy.since_ms) });
    const table = recordTable(copy, gettext("Earlier record {number}", { number: index + 1 }));
    return make("div", {}, make("h3", {}, began), table);
  });
  setChildren(find("#shelved-records"), copies);
}

/** @param {number} games How many this device has yet to send. */
function showUnsent(games) {
  const words = ngettext(
    "{count} game on this device is waiting to be sent. It will show here once the server has it.",
    "{count} games on this device are waiting to be sent. They will show here once the server has them.",
    games,
  );
  setText(find("#unsent"), games ? words : "");
  warnOfUnsent(games);
}

/** @param {Progress} progress */
function showReset(progress) {
  latestRequest++;
  showProgress(progress);
}

function showErased() {
  latestRequest++;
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
offerDataControls({ onReset: showReset, onErased: showErased });
addEventListener("online", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
showRecord(loadCopies().current);
// The sections above a linked one change height as they fill.
refresh().then(() => document.querySelector(":target")?.scrollIntoView());
let reports = 0;
syncWaitingGames((games) => {
  showUnsent(games);
  // The first report comes before anything is sent.
  if (reports++) refresh();
});
