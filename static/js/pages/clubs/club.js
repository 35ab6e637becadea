/** A club's page: an invitation until the player joins, and then its live tables. */

import { act } from "../../lib/action.js";
import { isolated } from "../../lib/bidi.js";
import { find, findAll, setText } from "../../lib/dom.js";
import { DAILY_RULES } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { Refusal } from "../../lib/refusal.js";
import { share } from "../../lib/share.js";
import { load, save } from "../../lib/storage.js";
import { request } from "../../net/api.js";
import { ask, connect, leaveFor } from "../../net/live.js";
import { requestInZone } from "../../net/requests.js";
import { offerRename, showName } from "../parts/name.js";
import { offerToJoin } from "../rounds/invitation.js";
import { offerLink } from "../rounds/link.js";
import { lengthAndRules } from "../rounds/list.js";
import { unpacked } from "./frames.js";
import { offerOptions, showOptions } from "./options.js";
import { tableText } from "./table-text.js";
import { showToday } from "./today.js";
import { showWeek } from "./week.js";
import { showWinners } from "./winners.js";

/**
 * @import { DailyRules } from "../../lib/format.js"
 * @import { FrameOf } from "../../net/protocol.js"
 * @import { Frame } from "../../net/socket.js"
 * @import { ClubCommand, Clubhouse } from "./frames.js"
 */

const RETRY_MS = 5000;
const CHOICE_KEY = "golf.club";

const link = offerLink();
let code = find("#club").dataset.code ?? "";
let isMember = !document.querySelector("#invitation");
/** @type {Clubhouse | null} */
let club = null;
let retry = 0;

const socket = connect({ onOpen: follow, onPush: receive });

/** @param {string} name @returns {string} */
const chosen = (name) => /** @type {HTMLInputElement} */ (find(`[name=${name}]:checked`)).value;
const chosenRules = () => /** @type {DailyRules} */ (chosen("table"));
/** @param {Clubhouse} club */
const chosenWeek = ({ weeks }) => weeks[Number(chosen("week"))] ?? weeks[0];

async function follow() {
  clearTimeout(retry);
  if (!isMember) return;
  const reply = await requestInZone(socket, "watch_club", { club: code }, { resend: false });
  if (reply.code === "disconnected") return;
  if (reply.code === "not_allowed" || reply.code === "not_found") return showGone();
  setText(find("#trouble"), reply.type === "error" ? reply.message : "");
  if (reply.code === "rate_limited") retry = window.setTimeout(follow, RETRY_MS);
  receive(reply);
}

/** @param {Frame} frame */
function receive(frame) {
  if (frame.type === "club_gone") showGone();
  if (frame.type === "error" && !frame.re) setText(find("#trouble"), frame.message);
  if (frame.type !== "clubhouse" || !isMember) return;
  const isFirst = !club;
  club = unpacked(frame);
  if (isFirst)
    /** @type {HTMLInputElement} */ (find(`[name=table][value=${firstRules(club)}]`)).checked =
      true;
  if (club.club !== code) showNewLink(club.club);
  setText(find("h1 bdi"), club.name);
  document.title = `${isolated(club.name)} · Golf Solitaire`;
  setText(find("#size"), ngettext("{count} member", "{count} members", club.members.length));
  showTables();
  showRound(club.round);
  showOptions(club);
  showName(club.your_name);
  find("#fetching").hidden = true;
  find("#club").hidden = false;
}

/** @param {Clubhouse} club The ruleset chosen last time, or else the one that the club plays. */
function firstRules({ weeks }) {
  /** @param {DailyRules} rules */
  const players = (rules) =>
    weeks.flatMap(({ tables }) => tables[rules]).filter((row) => row.place).length;
  const saved = DAILY_RULES.find((rules) => rules === load(CHOICE_KEY, 1)?.rules);
  return saved ?? (players("relaxed") > players("classic") ? "relaxed" : "classic");
}

function showTables() {
  if (!club) return;
  find("#weeks").hidden = club.weeks.length < 2;
  showToday(club, chosenRules());
  showWeek(club, chosenWeek(club), chosenRules());
  showWinners(club, chosenRules());
}

/** @param {Clubhouse["round"]} round */
function showRound(round) {
  find("#open-round").hidden = find("#replaces").hidden = !round;
  if (!round) return;
  const anchor = find("#open-round a");
  anchor.setAttribute("href", `/round/${round.round}/`);
  anchor.classList.toggle("primary", !round.finished);
  setText(anchor, round.joined ? gettext("Go to the round") : gettext("Join the round"));
  const terms = [
    lengthAndRules(round),
    ngettext("{count} player", "{count} players", round.players),
  ];
  setText(find("#open-round span"), terms.join(" · "));
}

/** @param {string} newCode */
async function showNewLink(newCode) {
  code = newCode;
  history.replaceState(history.state, "", `/club/${code}/`);
  link.value = new URL(`/club/${code}/`, link.value).href;
  const spoken = document.querySelector(".spoken-code b");
  if (spoken) spoken.textContent = code.replace(/.{4}\B/g, "$&-");
  const picture = find("#invite img");
  picture.hidden = true;
  try {
    picture.setAttribute("src", (await (await request(`/api/club/${code}/link/`)).json()).qr);
    picture.hidden = false;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

function showGone() {
  if (!isMember) return;
  isMember = false;
  find("#club").hidden = find("#fetching").hidden = find("#size").hidden = true;
  find("#occasion").hidden = true;
  find("#out").hidden = false;
  find("#out h2").focus();
}

/** @type {(type: ClubCommand, fields?: object) => Promise<Frame>} */
const send = (type, fields) => ask(socket, type, { club: code, ...fields }, { inZone: true });

if (!isMember) {
  offerToJoin(gettext("Your club"), async () => {
    const reply = await send("join_club");
    isMember = true;
    receive(reply);
  });
}
offerRename();
offerOptions(async (type, fields) => receive(await send(type, fields)));
for (const radio of findAll("[name=table], [name=week]"))
  radio.addEventListener("change", showTables);
find("#tables").addEventListener("change", () =>
  save(CHOICE_KEY, { format: 1, rules: chosenRules() }),
);
find("#share-link").addEventListener("click", () => {
  const text = gettext("Join {club}, our club for the daily Golf Solitaire.", {
    club: club?.name ?? "",
  });
  share(text, link.value, find("#link-shared"));
});
find("#share-table").addEventListener("click", () => {
  // Not the club's own link, with which anyone in that chat could join.
  const daily = new URL("/daily/", link.value).href;
  if (club) share(tableText(club, chosenWeek(club), chosenRules()), daily, find("#table-shared"));
});
find("#club-round").addEventListener("submit", (event) => {
  event.preventDefault();
  act(find("#start"), find("#start-status"), async () => {
    const fields = { rules: chosen("rules"), holes: Number(chosen("holes")) };
    const reply = /** @type {FrameOf<"scorecard">} */ (await send("club_round", fields));
    return leaveFor(`/round/${reply.round}/`);
  });
});
