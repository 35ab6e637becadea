/** A hole of a round. Its draws are final, and it ends when the player hands it in. */

/**
 * @import { FrameOf, HoleView, WhereaboutsView } from "../../net/protocol.js"
 * @import { Actions } from "../actions.js"
 * @import { Mode } from "../mode.js"
 * @import { Board } from "../types.js"
 */
import { cardsLeft, strokes, takesBackDraw } from "../../engine/position.js";
import { PAR_STROKES } from "../../engine/rules.js";
import { find, findAll, make } from "../../lib/dom.js";
import { number, RULES_NAMES } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { matchResult, matchStanding } from "../../lib/match-words.js";

const holeOf = (/** @type {Board} */ board) => /** @type {HoleView} */ (board.hole);
const HANDING_IN = gettext("Handing in…");

/** @type {Partial<Mode>} */
export default {
  open(socket, { given, query }) {
    const hole = Number(/^[1-9]\d?$/.exec(query.get("hole") ?? "")?.[0]) || undefined;
    return socket.request("tee", { round: String(given?.round), hole });
  },

  exit: ({ given }) => (given ? `/round/${given.round}/` : null),

  // Without its number, Back from the scorecard would tee off the next hole.
  address(board, { start }) {
    const hole = String(holeOf(board).number);
    return start.given && start.query.get("hole") !== hole ? `?hole=${hole}` : null;
  },

  isClosed: (board) => holeOf(board).handed_in,

  refusal(board, step) {
    if (board.closed) return gettext("This hole has been handed in.");
    if (board.closing) return HANDING_IN;
    return takesBackDraw(board, step) ? gettext("In a round, a draw is final.") : null;
  },

  hintRefusal: ({ closed }) => (closed ? null : gettext("Hints wait until you hand this hole in.")),

  heading(board) {
    const { number, holes } = holeOf(board);
    return [
      gettext("Hole {number} of {holes}", { number, holes }),
      RULES_NAMES[board.rules],
      ngettext("{count} left", "{count} left", cardsLeft(board)),
    ];
  },

  summary: (board) => [strokesText(strokes(board), !!board.closed), parText(strokes(board))],

  truth: () => "",

  choices(board) {
    if (!board.closed) return [{ name: "hand-in", label: gettext("Hand in") }, "undo"];
    const { round, number, holes } = holeOf(board);
    const href = `/round/${round}/play/?hole=${number + 1}`;
    return [
      ...(number < holes ? [{ name: "next", label: gettext("Next hole"), href }] : []),
      { name: "scorecard", label: gettext("Scorecard"), href: `/round/${round}/` },
      "share",
      "review",
    ];
  },

  pauseNote: () => (hasTimeLimit ? gettext("The match’s time limit keeps running.") : ""),

  leaving: gettext("This hole is saved. You can come back to it from the round’s scorecard."),

  actions: { "hand-in": handIn },

  // Opening a hole by its id does not follow the round, as teeing off does.
  onReopen({ link, start: { given } }) {
    if (given) link.socket.request("join", { round: given.round });
  },

  // The strip is only on the round's own address.
  onFrame(actions, frame) {
    if (!actions.start.given) return;
    if (frame.type === "course") showCourse(actions, frame.players);
    if (frame.type === "scorecard" && frame.match) sayStanding(actions, frame);
  },
};

/** @type {(taken: number, isHandedIn: boolean) => string} */
function strokesText(taken, isHandedIn) {
  const [size, values] = [Math.abs(taken), { strokes: number(taken).replace("-", "−") }];
  return isHandedIn
    ? ngettext("Handed in for {strokes} stroke.", "Handed in for {strokes} strokes.", size, values)
    : ngettext("Hand in for {strokes} stroke.", "Hand in for {strokes} strokes.", size, values);
}

/** @param {number} taken */
function parText(taken) {
  const count = Math.abs(taken - PAR_STROKES);
  if (taken > PAR_STROKES) return gettext("{count} over par.", { count });
  return count ? gettext("{count} under par.", { count }) : gettext("Level with par.");
}

/** @param {Actions} actions */
async function handIn(actions) {
  const { session, link } = actions;
  const { board } = session;
  if (!board || board.closing) return;
  if (board.closed) return actions.refuse(gettext("This hole has been handed in."));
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
  if (board.status === "playing" && !(await actions.ask(question))) return;
  session.close("hand_in");
  const isClosing = () => !!session.board?.closing;
  actions.sayWhile(isClosing, HANDING_IN, "working");
  if (await link.settled()) return;
  actions.sayWhile(isClosing, gettext("This hole will be handed in once you are back online."));
}

let standing = "";
let hasTimeLimit = false;

/** @type {(actions: Actions, card: FrameOf<"scorecard">) => void} */
function sayStanding(actions, card) {
  hasTimeLimit = card.minutes_a_hole !== null;
  const you = card.players.find((player) => player.you);
  if (!you) return;
  const before = standing;
  standing = card.final && !you.late ? matchResult(card, you) : matchStanding(card, you);
  if (standing !== before) actions.say(standing, "advice");
}

/**
 * The strip is not a live region: it changes with every card that anyone plays.
 * @type {(actions: Actions, players: WhereaboutsView[]) => void}
 */
function showCourse(actions, players) {
  if (!players.some(({ you }) => you)) {
    for (const button of findAll('.controls [data-do="hand-in"]')) button.remove();
    const offer = { label: gettext("Your rounds"), href: "/round/" };
    actions.say(gettext("You are no longer in this round."), "refusal", offer);
  }
  const youFirst = players
    .filter(({ left }) => !left)
    .sort((a, b) => Number(b.you) - Number(a.you));
  find(".strip ul").replaceChildren(...youFirst.map(playerItem));
}

/** @param {WhereaboutsView} player */
function progressText({ hole, cards_left }) {
  if (hole === null) return gettext("Finished");
  if (cards_left === null) return gettext("Hole {hole}, on the tee", { hole });
  return ngettext("Hole {hole}, {count} left", "Hole {hole}, {count} left", cards_left, { hole });
}

/** @param {WhereaboutsView} player */
function playerItem(player) {
  const { name, you, here, computer, cards_left, minutes_left } = player;
  const where = computer ? "" : `${here ? gettext("here") : gettext("away")}, `;
  const facts = [computer ? gettext("Computer") : progressText(player)];
  // A computer is always on the player's own hole.
  if (computer && cards_left !== null)
    facts.push(ngettext("{count} left", "{count} left", cards_left));
  if (minutes_left) facts.push(gettext("{minutes} min", { minutes: minutes_left }));
  return make(
    "li",
    { class: here ? "is-here" : "" },
    make("bdi", {}, you ? gettext("You") : name),
    make("span", { class: "visually-hidden" }, `, ${where}`),
    make("small", {}, facts.join(" · ")),
  );
}
