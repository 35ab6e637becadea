/** A round's page: an invitation until the player joins, and then the live scorecard. */

import { act } from "../../lib/action.js";
import { find, setText } from "../../lib/dom.js";
import { RULES_NAMES } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { share } from "../../lib/share.js";
import { ask, connect, leaveFor } from "../../net/live.js";
import { offerRename, showName } from "../parts/name.js";
import { showCostliest } from "./costliest.js";
import { offerToJoin } from "./invitation.js";
import { offerLink } from "./link.js";
import { offerOptions, showOptions } from "./options.js";
import { showScorecard } from "./scorecard.js";
import { showStatus } from "./status.js";

/**
 * @import { Frame } from "../../net/socket.js"
 * @import { Scorecard, Whereabouts } from "./golf.js"
 */

const RETRY_MS = 5000;

const round = find("#round").dataset.code ?? "";
const link = offerLink();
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
  if (reply.code === "not_allowed") return showOut();
  setText(find("#trouble"), reply.type === "error" ? reply.message : "");
  if (reply.code === "rate_limited") retry = window.setTimeout(follow, RETRY_MS);
  receive(reply);
}

/** @param {Frame} frame */
function receive(frame) {
  // After a rematch the socket follows two rounds.
  if (!("round" in frame) || frame.round !== round) return;
  const before = card;
  if (frame.type === "course") course = frame.players;
  if (frame.type === "scorecard") card = frame;
  if (!card) return;
  const you = card.players.find((player) => player.you);
  if (!you) {
    showOut();
    return;
  }

  showStatus(
    card,
    you,
    course.find((player) => player.you),
  );
  showScorecard(card, course);
  showOptions(card, you);
  if (card.match && card.games.length === card.holes) showCostliest(socket, card.games);
  showName(card.your_name ?? "");
  find("#fetching").hidden = true;
  find("#round").hidden = false;
  if (before && card.players.length > 1) announce(before, card);
}

function showOut() {
  isMember = false;
  const hadFocus = find("#round").contains(document.activeElement);
  find("#round").hidden = find("#fetching").hidden = true;
  find("#out").hidden = false;
  if (hadFocus) find("#out h2").focus();
  else setText(find("#news"), find("#out h2").textContent ?? "");
}

/**
 * Only the two things worth an interruption are spoken; the rest is there to be read.
 * @param {Scorecard} before
 * @param {Scorecard} after
 */
function announce(before, after) {
  if (after.rematch_state === "invited" && !before.rematch) {
    setText(find("#news"), gettext("You are invited to a rematch."));
  } else if (after.final && !before.final) {
    const headline = find("#headline").textContent ?? "";
    setText(find("#news"), gettext("The result is final. {headline}.", { headline }));
  }
}

if (!isMember) {
  offerToJoin(gettext("Your round"), async () => {
    const reply = await ask(socket, "join", { round });
    isMember = true;
    receive(reply);
  });
}
offerRename();
offerOptions(async (type, fields) => receive(await ask(socket, type, { round, ...fields })));
find("#share-link").addEventListener("click", () => {
  if (!card) return;
  const text = ngettext(
    "Join me for {count} hole of {rules} Golf Solitaire.",
    "Join me for {count} holes of {rules} Golf Solitaire.",
    card.holes,
    { rules: RULES_NAMES[card.rules] },
  );
  share(text, link.value, find("#link-shared"));
});
find("#share-result").addEventListener("click", () => {
  share(card?.share ?? "", link.value, find("#result-shared"));
});
find("#rematch").addEventListener("click", () =>
  act(find("#rematch"), find("#rematch-status"), async () => {
    const next = /** @type {Scorecard} */ (await ask(socket, "rematch", { round }));
    return leaveFor(`/round/${next.round}/${next.match ? "play/" : ""}`);
  }),
);
