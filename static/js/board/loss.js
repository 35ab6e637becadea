/** The truth about a lost game, and a gentler deal after several. */

/**
 * @import { Actions } from "./actions.js"
 * @import { Board } from "./types.js"
 */
import { rewind } from "../engine/position.js";
import { find, make, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { load, save } from "../lib/storage.js";
import { announce } from "./notice.js";
import { changeSettings } from "./settings.js";

const KEY = "golf.losses";
const FORMAT = 1;
const LOSSES_BEFORE_OFFER = 3;

const truth = find(".ending-truth");
const offer = find(".ending-offer");
/** The game and version that `truth` is about, once the server has been asked. */
let asked = "";

/** @type {(label: string, onclick: () => void) => HTMLElement} */
const button = (label, onclick) =>
  Object.assign(make("button", { class: "text-button", type: "button" }, label), { onclick });

/** @type {(actions: Actions, board: Board) => Promise<void>} */
export async function tellTruth(actions, board) {
  const { session, link } = actions;
  const told = board.status === "stuck" ? session.mode.truth(board) : "";
  const question = [board.game, board.version].join();
  truth.hidden = told === "";
  if (told !== null) {
    asked = "";
    return setText(truth, told);
  }
  if (asked === question) return;
  if (link.isCutOff) {
    const unknown = gettext("Whether it could be won will show once you are online.");
    return truth.replaceChildren(board.level ? gettext("This deal can be won.") : unknown);
  }
  asked = question;
  truth.replaceChildren();
  const reply = await link.ask("winnable", board);
  if (reply?.type !== "verdict") {
    // Any other error would only come again.
    if (asked === question && (!reply || reply.code === "disconnected")) asked = "";
    if (reply?.code === "disconnected" && link.isCutOff) tellTruth(actions, board);
    return;
  }
  const move = reply.rewind_to;
  const text = truthText(move);
  const label = move ? gettext("Go back there") : gettext("Start it again");
  const back = move === null ? [] : [" ", button(label, () => actions.submit(rewind(move)))];
  truth.replaceChildren(text, ...back);
  announce(text);
}

/** @param {number | null} move The last after which the game could be won. */
function truthText(move) {
  if (move === null) return gettext("No one could have won this deal.");
  if (move === 0) return gettext("It could be won with another first move.");
  // The review names the same move: the one that lost it.
  return gettext("It could be won before move {move}.", { move: move + 1 });
}

/** @param {Board} board How many games in a row have been lost, with this one. */
function countLosses(board) {
  const stored = load(KEY, FORMAT);
  const kind = `${board.rules}.${board.level}`;
  const earlier = stored?.kind === kind && Array.isArray(stored.games) ? stored.games : [];
  const games = board.won_before ? [] : [...new Set([...earlier, board.game])];
  save(KEY, { format: FORMAT, kind, games: games.slice(-LOSSES_BEFORE_OFFER) });
  return games.length;
}

/** @type {(board: Board) => [string, Parameters<typeof changeSettings>[0]] | null} */
function gentler({ level, rules }) {
  if (level === "hard") return [gettext("Try a Medium deal"), { level: "medium" }];
  if (level !== "easy") return [gettext("Try an Easy deal"), { level: "easy" }];
  return rules === "relaxed" ? null : [gettext("Try Relaxed rules"), { rules: "relaxed" }];
}

/** @type {(actions: Actions, board: Board) => void} Call at every ending: a win ends the count. */
export function offerGentler(actions, board) {
  const isLosing = actions.session.mode.isDealtHere && countLosses(board) >= LOSSES_BEFORE_OFFER;
  const choice = isLosing && gentler(board);
  offer.hidden = !choice;
  if (!choice) return;
  const accept = () => {
    changeSettings(choice[1]);
    actions.perform("deal");
  };
  offer.replaceChildren(gettext("A tough run."), " ", button(choice[0], accept));
}
