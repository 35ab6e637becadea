/** Leaving a club, and what its founder can change. */

import { act, agreed } from "../../lib/action.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { offerRemoval, showRemovable } from "../rounds/removal.js";

/** @type {HTMLInputElement} */
const name = find("#club-name");
/** @type {HTMLInputElement} */
const assisted = find("#assisted");
const status = find("#options-status");

/** @param {import("./frames.js").Clubhouse} club */
export function showOptions(club) {
  find("#founders").hidden = club.you !== 0;
  find("#founder").hidden = club.you === 0;
  const founder = { name: club.members[0].name };
  setText(find("#founder"), gettext("Only the founder, {name}, can change the club.", founder));
  name.defaultValue = club.name;
  assisted.checked = assisted.defaultChecked = club.assisted_counts;
  showRemovable(club.members.slice(1).map((member) => [member.id, member.name]));
}

/** @param {(type: import("./frames.js").ClubCommand, fields?: object) => Promise<void>} send */
export function offerOptions(send) {
  /** @type {HTMLFormElement} */
  const renaming = find("#renaming");
  renaming.addEventListener("submit", (event) => {
    event.preventDefault();
    act(find("button", renaming), status, async () => {
      await send("edit_club", { name: name.value });
      renaming.reset();
      return gettext("The club is renamed.");
    });
  });
  assisted.addEventListener("change", async () => {
    await act(assisted, status, async () => {
      await send("edit_club", { assisted_counts: assisted.checked });
      return gettext("Saved.");
    });
    assisted.checked = assisted.defaultChecked;
  });
  for (const [button, type, done] of /** @type {const} */ ([
    ["#replace", "replace_link", gettext("The link is replaced. The old one lets nobody join.")],
    ["#delete", "delete_club", ""],
    ["#leave", "leave_club", ""],
  ])) {
    find(button).addEventListener("click", async () => {
      if (await agreed(`${button}-dialog`))
        act(find(button), status, () => send(type).then(() => done));
    });
  }
  offerRemoval((member) => send("remove_member", { member }));
}
