/** The replay of a game in the player's own history. */

import { act } from "../../lib/action.js";
import { find, findAll } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { shareReplay } from "../../net/share-replay.js";
import { showMoves } from "./viewer.js";

showMoves();

// A sealed daily or an imported game has no such button.
for (const button of findAll("#share")) {
  button.addEventListener("click", () =>
    act(button, find("#share-status"), async () => {
      const result = find("h1").textContent.trim();
      const text = gettext("Golf Solitaire: {result}", { result });
      await shareReplay(
        text,
        { game: button.dataset.game, finish: "best" },
        find("#share-outcome"),
      );
      return "";
    }),
  );
}
