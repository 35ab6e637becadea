/** Leaving a round, closing it, and removing a player. */

import { act, agreed } from "../../lib/action.js";
import { find } from "../../lib/dom.js";
import { offerRemoval, showRemovable } from "./removal.js";

/**
 * @import { Player, Scorecard } from "./golf.js"
 * @typedef {"leave" | "close_round" | "remove_player"} Option
 */

/** @type {(card: Scorecard, you: Player) => void} */
export function showOptions(card, you) {
  const others = card.players.filter(
    (player) => you.starter && !player.you && !player.left && !player.computer,
  );
  showRemovable(others.map(({ seat, name }) => [seat, name]));
  find("#closing").hidden = !card.may_close || card.closed;
}

/** @param {(type: Option, fields?: {seat: number}) => Promise<void>} send */
export function offerOptions(send) {
  /** @type {(button: string, dialog: string, status: string, type: Option) => void} */
  const offer = (button, dialog, status, type) =>
    find(button).addEventListener("click", async () => {
      if (!(await agreed(dialog))) return;
      act(find(button), find(status), async () => {
        await send(type);
        // The button has gone.
        find("#headline").focus();
        return "";
      });
    });
  offer("#leave", "#leave-dialog", "#options-status", "leave");
  offer("#close", "#close-dialog", "#options-status", "close_round");
  offer("#close-now", "#close-dialog", "#rematch-status", "close_round");
  offerRemoval((seat) => send("remove_player", { seat: Number(seat) }));
}
