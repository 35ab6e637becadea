/** A hole of a round: handing it in, and the strip that shows who is on the course. */

import { find, make } from "../lib/dom.js";
import { count as counted } from "../lib/format.js";
/**
 * @import { Actions } from "./actions.js"
 * @typedef {{name: string, you: boolean, here: boolean, hole: number | null, cards_left: number | null}} Player
 */
import { confirm } from "./dialog.js";
import { cardsLeft } from "./rules.js";

/** @param {Actions} actions */
export async function handIn(actions) {
  const { board } = actions.session;
  if (!board?.hole) return;
  const left = cardsLeft(board);
  if (left && board.status === "playing" && !board.hole.handed_in) {
    const message = `You can still move. Handing in now scores ${counted(left, "stroke")}, one for each card left, and is final.`;
    const question = { title: "Hand in early?", message, yes: "Hand in", no: "Keep playing" };
    if (!(await confirm(question))) return;
  }
  actions.submit({ type: "hand_in" });
}

/**
 * The strip is not a live region: it changes with every card that anyone plays.
 * @param {Player[]} players
 */
export function showCourse(players) {
  const youFirst = [...players].sort((a, b) => Number(b.you) - Number(a.you));
  find(".strip ul").replaceChildren(...youFirst.map(playerItem));
}

/** @param {Player} player */
function playerItem({ name, you, here, hole, cards_left }) {
  const cards = cards_left === null ? "on the tee" : `${cards_left} left`;
  return make(
    "li",
    { class: here ? "is-here" : "" },
    make("bdi", {}, you ? "You" : name),
    make("span", { class: "visually-hidden" }, here ? ", here, " : ", away, "),
    make("small", {}, hole === null ? "Finished" : `Hole ${hole}, ${cards}`),
  );
}
