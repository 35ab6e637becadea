/** The history page. While games are being graded, it asks again until they are done. */

/**
 * @import { Rules } from "../../lib/format.js"
 * @import { Reply } from "./types.js"
 */
import { syncWaitingGames } from "../../board/session/background.js";
import { act } from "../../lib/action.js";
import { find, setText } from "../../lib/dom.js";
import { RULES } from "../../lib/format.js";
import { Outage, Refusal, request } from "../../net/api.js";
import { renewSession } from "../../net/identity.js";
import {
  addGames,
  chosenFilters,
  keepPlace,
  offerFilters,
  oldestShown,
  returnTo,
  showFailure,
  showGames,
  showGrades,
} from "./games.js";
import { showForm } from "./handicap.js";

const FIRST_WAIT_MS = 1500;
const LONGEST_WAIT_MS = 15_000;

/** @type {Reply | null} */
let shown = null;
/** Rises with each request, so that an answer that it overtook is dropped. */
let latestRequest = 0;
let isListStale = true;
let waitMs = FIRST_WAIT_MS;
let timer = 0;

/** @type {(query: URLSearchParams) => Promise<Reply>} */
const fetchHistory = async (query) => (await request(`/api/history/?${query}`)).json();

async function refresh() {
  clearTimeout(timer);
  const mine = ++latestRequest;
  try {
    const reply = await fetchHistory(chosenFilters());
    // If the games went in an erase on another device, this reloads and says so.
    if (shown?.total && !reply.total) await renewSession();
    if (mine !== latestRequest) return;
    if (reply.grading) refreshLater(reply.grading !== shown?.grading);
    const place = !shown && history.state;
    show(reply);
    if (place) await returnTo(place, async () => (await addOlder()).length > 0);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (mine !== latestRequest) return;
    find("#loading").hidden = true;
    if (shown && isListStale) showFailure(error.message);
    else setText(find("#trouble"), error.message);
    if (error instanceof Outage) refreshLater(false);
  }
}

/** @param {boolean} isMoving Whether the last answer brought news. */
function refreshLater(isMoving) {
  waitMs = isMoving ? FIRST_WAIT_MS : Math.min(waitMs * 1.5, LONGEST_WAIT_MS);
  timer = window.setTimeout(() => document.hidden || refresh(), waitMs);
}

/** @param {Reply} reply */
function show(reply) {
  setText(find("#trouble"), "");
  find("#loading").hidden = true;
  find("#no-games").hidden = reply.total > 0;
  find("#history").hidden = reply.total === 0;
  // Older pages stay open unless the list has changed.
  const hasChanged = JSON.stringify(headOf(reply)) !== JSON.stringify(shown && headOf(shown));
  if (isListStale || hasChanged) showGames(reply);
  else showGrades(reply);
  if (!shown?.total) chooseHandicap(reply);
  shown = reply;
  isListStale = false;
  showChosenForm();
}

/** @param {Reply} reply */
const headOf = ({ games: [newest], matching }) => [newest?.game, newest?.score, matching];

/**
 * That of the newest game, if it has one.
 * @param {Reply} reply
 */
function chooseHandicap({ games, form }) {
  const liked = [...games.map((game) => game.rules), ...RULES];
  const rules = liked.find((each) => form[each].games + form[each].grading) ?? liked[0];
  /** @type {HTMLInputElement} */ (find(`#handicap-rules [value="${rules}"]`)).checked = true;
}

function showChosenForm() {
  const { value } = /** @type {HTMLInputElement} */ (find("#handicap-rules :checked"));
  const rules = /** @type {Rules} */ (value);
  if (shown) showForm(shown.form[rules], rules);
}

/** Returns the items that it added to the list. */
async function addOlder() {
  const [query, filters] = [chosenFilters(), String(chosenFilters())];
  query.set("before", oldestShown());
  const reply = await fetchHistory(query);
  const isWanted = query.get("before") === oldestShown() && filters === String(chosenFilters());
  return isWanted ? addGames(reply) : [];
}

async function showOlder() {
  const [first] = await addOlder();
  first?.querySelector("a")?.focus();
  keepPlace();
  return "";
}

offerFilters(() => {
  isListStale = true;
  refresh();
});
find("#handicap-rules").addEventListener("change", showChosenForm);
find("#older").addEventListener("click", () =>
  act(find("#older"), find("#older-status"), showOlder),
);
addEventListener("online", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
// It reports at once, and again after each batch of games that it has sent.
syncWaitingGames(refresh);
