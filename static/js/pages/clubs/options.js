/** Leaving a club, and what its founder can change. */

import { act, agreed } from "../../lib/action.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { post } from "../../net/api.js";
import { offerRemoval, showRemovable } from "../rounds/removal.js";

/** @type {HTMLInputElement} */
const name = find("#club-name");
/** @type {["assisted_counts" | "handicaps", HTMLInputElement][]} */
const boxes = [
  ["assisted_counts", find("#assisted")],
  ["handicaps", find("#club-handicaps")],
];
/** @type {HTMLInputElement} */
const resultsLink = find("#results-link");
const status = find("#options-status");

/** @param {import("./frames.js").Clubhouse} club */
export function showOptions(club) {
  find("#founders").hidden = club.you !== 0;
  find("#founder").hidden = club.you === 0;
  const founder = { name: club.members[0].name };
  setText(find("#founder"), gettext("Only the founder, {name}, can change the club.", founder));
  name.defaultValue = club.name;
  for (const [field, box] of boxes) box.checked = box.defaultChecked = club[field];
  // Replacing the club's link ends its results link too.
  if (resultsLink.dataset.club !== club.club) resultsLink.hidden = true;
  resultsLink.dataset.club = club.club;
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
  for (const [field, box] of boxes) {
    box.addEventListener("change", async () => {
      await act(box, status, async () => {
        await send("edit_club", { [field]: box.checked });
        return gettext("Saved.");
      });
      box.checked = box.defaultChecked;
    });
  }
  find("#show-results-link").addEventListener("click", () =>
    act(find("#show-results-link"), status, async () => {
      resultsLink.value = (await post(`/api/club/${resultsLink.dataset.club}/results-link/`)).link;
      resultsLink.hidden = false;
      resultsLink.focus();
      resultsLink.select();
      return "";
    }),
  );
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
