/** The page that starts a club, and lists the player's own. */

import { act } from "../../lib/action.js";
import { find, make, setChildren, setText } from "../../lib/dom.js";
import { ngettext } from "../../lib/i18n.js";
import { Refusal } from "../../lib/refusal.js";
import { ask, connect, leaveFor } from "../../net/live.js";
import { fetchClubs } from "../parts/club-days.js";

/** @type {HTMLInputElement} */
const field = find("#club-name");
// Listing on each connection also covers the Back button, and a server that was away at first.
const socket = connect({ onOpen: listClubs });

async function listClubs() {
  try {
    const clubs = await fetchClubs({});
    setChildren(find("#clubs"), clubs.map(item));
    setText(find("#trouble"), "");
    find("#your-clubs").hidden = clubs.length === 0;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(find("#trouble"), error.message);
  }
}

/** @param {import("../parts/club-days.js").ClubDay} club */
function item({ club, name, members }) {
  const size = ngettext("{count} member", "{count} members", members);
  const parts = [
    make("strong", {}, make("bdi", {}, name)),
    " ",
    make("span", { class: "muted small" }, size),
  ];
  return make("li", {}, make("a", { href: `/club/${club}/` }, ...parts));
}

find("#new-club").addEventListener("submit", (event) => {
  event.preventDefault();
  act(find("#start"), find("#start-status"), async () => {
    const reply = await ask(socket, "club", { name: field.value }, { inZone: true });
    const { club } = /** @type {import("../../net/protocol.js").FrameOf<"clubhouse">} */ (reply);
    field.value = "";
    return leaveFor(`/club/${club}/`);
  });
});
