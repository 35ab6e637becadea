/** Share on the end panel: a daily's result, or a link to the replay of any other game. */

/** @import { Actions } from "./actions.js" */
import { cardsLeft } from "../engine/position.js";
import { make } from "../lib/dom.js";
import { outcome } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { share } from "../lib/share.js";
import { post, Refusal } from "../net/api.js";

/** @type {(actions: Actions, container: HTMLElement) => Promise<unknown>} */
export async function shareGame({ session: { board } }, container) {
  if (!board) return;
  if (board.daily && board.sealed) {
    return share(board.daily.share ?? "", `/daily/${board.daily.date}/`, container);
  }
  try {
    const { url } = await post("/api/replay/", { game: board.game });
    const result = outcome({ cards_left: cardsLeft(board), score: board.score, time_ms: 0 });
    const text = board.daily?.share ?? gettext("Golf Solitaire: {result}", { result });
    return share(text, url, container);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    container.replaceChildren(make("p", { role: "alert" }, error.message));
  }
}
