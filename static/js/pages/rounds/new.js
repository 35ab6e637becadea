/** The page that starts a round, and lists those in progress. */

import { act } from "../../lib/action.js";
import { find, setText } from "../../lib/dom.js";
import { fetchProgress, Refusal } from "../../net/api.js";
import { ask, connect, leaveFor } from "../../net/live.js";
import { showRounds } from "../stats/history.js";

/** @type {HTMLFormElement} */
const form = find("#new-round");
// Listing on each connection also covers the Back button, and a server that was away at first.
const socket = connect({ onOpen: listRounds });

async function listRounds() {
  try {
    const { rounds } = await fetchProgress();
    showRounds(rounds);
    find("#your-rounds").hidden = rounds.length === 0;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(find("#rounds-empty"), error.message);
    find("#your-rounds").hidden = false;
  }
}

async function start() {
  const choices = new FormData(form);
  const fields = { rules: choices.get("rules"), holes: Number(choices.get("holes")) };
  const { round } = await ask(socket, "round", fields);
  return leaveFor(`/round/${round}/`);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  act(find("#start"), find("#start-status"), start);
});
