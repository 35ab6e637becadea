/** A round's page: an invitation until the player joins, and then the live scorecard. */

import { act } from "../../lib/action.js";
import { find, setText } from "../../lib/dom.js";
import { count, RULES_NAMES } from "../../lib/format.js";
import { share } from "../../lib/share.js";
import { ask, connect, leaveFor } from "../../net/live.js";
import { offerRename, showName } from "../parts/name.js";
import { offerToJoin } from "./invitation.js";
import { showScorecard } from "./scorecard.js";
import { showStatus } from "./status.js";

/**
 * @import { Frame } from "../../net/socket.js"
 * @import { Scorecard, Whereabouts } from "./golf.js"
 */

const RETRY_MS = 5000;

const round = find("#round").dataset.code;
/** @type {HTMLInputElement} */
const link = find("#link");
let isMember = !document.querySelector("#invitation");
/** @type {Scorecard | null} */
let card = null;
/** @type {Whereabouts[]} */
let course = [];
let retry = 0;

const socket = connect({ onOpen: follow, onPush: receive });

/** For a member, joining again only subscribes this connection. */
async function follow() {
  clearTimeout(retry);
  if (!isMember) return;
  const reply = await socket.request("join", { round }, { resend: false });
  if (reply.code === "disconnected") return;
  setText(find("#trouble"), reply.type === "error" ? reply.message : "");
  if (reply.code === "rate_limited") retry = window.setTimeout(follow, RETRY_MS);
  receive(reply);
}

/** @param {Frame} frame */
function receive(frame) {
  // After a rematch the socket follows two rounds.
  if (frame.round !== round) return;
  const before = card;
  if (frame.type === "course") course = frame.players;
  if (frame.type === "scorecard") card = /** @type {Frame & Scorecard} */ (frame);
  const you = card?.players.find((player) => player.you);
  if (!card || !you) return;

  showStatus(
    card,
    you,
    course.find((player) => player.you),
  );
  showScorecard(card, course);
  showName(you.name);
  find("#fetching").hidden = true;
  find("#round").hidden = false;
  if (before && card.players.length > 1) announce(before, card);
}

/**
 * Only the two things worth an interruption are spoken; the rest is there to be read.
 * @param {Scorecard} before
 * @param {Scorecard} after
 */
function announce(before, after) {
  const isOver = (/** @type {Scorecard} */ { players }) => players.every(({ place }) => place);
  if (after.rematch && !before.rematch) {
    setText(find("#news"), "You are invited to a rematch.");
  } else if (isOver(after) && !isOver(before)) {
    setText(find("#news"), `Everyone has finished. ${find("#headline").textContent}.`);
  }
}

if (!isMember) {
  offerToJoin(async () => {
    const reply = await ask(socket, "join", { round });
    isMember = true;
    receive(reply);
  });
}
offerRename();
link.addEventListener("focus", () => link.select());
find("#share-link").addEventListener("click", () => {
  if (!card) return;
  const length = `${count(card.holes, "hole")} of ${RULES_NAMES[card.rules]} Golf Solitaire`;
  share(`Join me for ${length}.`, link.value, find("#link-shared"));
});
find("#share-result").addEventListener("click", () => {
  share(card?.share ?? "", link.value, find("#result-shared"));
});
find("#rematch").addEventListener("click", () =>
  act(find("#rematch"), find("#rematch-status"), async () => {
    const next = await ask(socket, "rematch", { round });
    return leaveFor(`/round/${next.round}/`);
  }),
);
