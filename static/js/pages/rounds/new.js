/** The page that starts a match or a round, and lists those in progress. */

import { act } from "../../lib/action.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { Refusal } from "../../net/api.js";
import { ask, connect, leaveFor } from "../../net/live.js";
import { showRounds } from "./list.js";
import { offerLastRules, playMatch } from "./match.js";

/**
 * @import { Fields } from "../../net/protocol.js"
 * @import { Scorecard } from "./golf.js"
 */

/** @type {HTMLFormElement} */
const form = find("#new-round");
// Listing on each connection also covers the Back button, and a server that was away at first.
const socket = connect({ onOpen: listRounds });

async function listRounds() {
  try {
    find("#your-rounds").hidden = (await showRounds()) === 0;
    find("#rounds-empty").hidden = true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(find("#rounds-empty"), error.message);
    find("#rounds-empty").hidden = false;
    find("#your-rounds").hidden = false;
  }
}

async function start() {
  const choices = new FormData(form);
  const fields = /** @type {Fields<"round">} */ ({
    rules: choices.get("rules"),
    holes: Number(choices.get("holes")),
    players: Number(choices.get("players")) || null,
    opponents: choices.getAll("opponents"),
    handicaps: choices.has("handicaps"),
  });
  const { round } = /** @type {Scorecard} */ (await ask(socket, "round", fields));
  return leaveFor(`/round/${round}/`);
}

function match() {
  const rules = new FormData(find("#new-match")).get("rules");
  setText(find("#match-status"), gettext("Looking for an opponent…"));
  return playMatch(socket, /** @type {Fields<"match">} */ ({ rules }));
}

offerLastRules(find("#new-match"));
find("#new-match").addEventListener("submit", (event) => {
  event.preventDefault();
  act(find("#match"), find("#match-status"), match);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  act(find("#start"), find("#start-status"), start);
});
