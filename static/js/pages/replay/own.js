/** The replay of a game in the player's own history. */

import { act } from "../../lib/action.js";
import { find, findAll } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { share } from "../../lib/share.js";
import { post } from "../../net/api.js";
import { showMoves } from "./viewer.js";

showMoves();

// A sealed daily has no such button.
for (const button of findAll("#share")) {
  button.addEventListener("click", () =>
    act(button, find("#share-status"), async () => {
      const shared = post("/api/replay/", { game: button.dataset.game, finish: "best" });
      const url = shared.then((reply) => reply.url);
      const result = find("h1").textContent.trim();
      await share(gettext("Golf Solitaire: {result}", { result }), url, find("#share-outcome"));
      return "";
    }),
  );
}
