/** A hole of a round: handing it in, and the strip that shows who is on the course. */

/**
 * @import { Actions } from "./actions.js"
 * @typedef {{name: string, you: boolean, here: boolean, left?: boolean, hole: number | null, cards_left: number | null}} Player
 */
import { cardsLeft } from "../engine/position.js";
import { find, findAll, make } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { endProgress, say } from "./notice.js";
import { HAND_IN } from "./session/commands.js";

/** @param {Actions} actions */
export async function handIn(actions) {
  const { board } = actions.session;
  if (!board?.hole) return;
  if (board.status === "playing" && !board.hole.handed_in) {
    const question = {
      title: gettext("Hand in early?"),
      message: ngettext(
        "You can still move. Handing in now scores {count} stroke, one for each card left, and is final.",
        "You can still move. Handing in now scores {count} strokes, one for each card left, and is final.",
        cardsLeft(board),
      ),
      yes: gettext("Hand in"),
      no: gettext("Keep playing"),
    };
    if (!(await actions.ask(question))) return;
  }
  if (!actions.submit(HAND_IN)) return;
  say(gettext("Handing in…"), "working");
  if (await actions.link.settled()) endProgress();
  else say(gettext("This hole will be handed in once you are back online."));
}

/**
 * The strip is not a live region: it changes with every card that anyone plays.
 * @param {Player[]} players
 */
export function showCourse(players) {
  if (!players.some(({ you }) => you)) {
    for (const button of findAll('[data-do="hand-in"]')) button.remove();
    const offer = { label: gettext("Your rounds"), href: "/round/" };
    say(gettext("You are no longer in this round."), "refusal", offer);
  }
  const youFirst = players
    .filter(({ left }) => !left)
    .sort((a, b) => Number(b.you) - Number(a.you));
  find(".strip ul").replaceChildren(...youFirst.map(playerItem));
}

/** @param {Player} player */
function progressText({ hole, cards_left }) {
  if (hole === null) return gettext("Finished");
  if (cards_left === null) return gettext("Hole {hole}, on the tee", { hole });
  return ngettext("Hole {hole}, {count} left", "Hole {hole}, {count} left", cards_left, { hole });
}

/** @param {Player} player */
function playerItem(player) {
  const { name, you, here } = player;
  return make(
    "li",
    { class: here ? "is-here" : "" },
    make("bdi", {}, you ? gettext("You") : name),
    make("span", { class: "visually-hidden" }, `, ${here ? gettext("here") : gettext("away")}, `),
    make("small", {}, progressText(player)),
  );
}
