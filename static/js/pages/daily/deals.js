/** The day's two deals, each with the player's state in it. */

import { find, setText } from "../../lib/dom.js";
import { DAILY_RULES, number, outcome, RULES_NAMES } from "../../lib/format.js";
import { share } from "../../lib/share.js";
import { placeInWords } from "./standings.js";

/** @import { Standing, Standings } from "./standings.js" */

const VERBS = { new: "Play", playing: "Continue", stuck: "Back to", won: "Back to" };

/** @param {Standings} standings */
export function showDeals({ date, deals }) {
  for (const rules of DAILY_RULES) {
    const deal = deals[rules];
    const panel = find(`[data-deal="${rules}"]`);
    const part = (/** @type {string} */ name) => find(`[data-part="${name}"]`, panel);
    const [headline, detail] = stateInWords(deal);

    panel.dataset.state = deal.you.best?.cards_left === 0 ? "won" : deal.you.state;
    part("difficulty").dataset.level = deal.difficulty;
    setText(part("difficulty"), deal.difficulty);
    setText(part("par"), number(deal.par));
    setText(part("perfect"), number(deal.perfect));
    setText(part("players"), number(deal.players));
    setText(part("headline"), headline);
    setText(part("detail"), detail);

    const play = part("play");
    play.setAttribute("href", `/daily/${date}/${rules}/`);
    play.classList.toggle("primary", !deal.you.share);
    setText(play, `${VERBS[deal.you.state]} ${RULES_NAMES[rules]}`);

    part("share").hidden = !deal.you.share;
    part("share").onclick = () => share(deal.you.share ?? "", `/daily/${date}/`, part("shared"));
  }
}

/** @param {Standing} deal */
function stateInWords({ you, par, perfect }) {
  if (!you.best) {
    return you.state === "new"
      ? ["Not played yet", "The coach cleared it without peeking. Can you?"]
      : ["In progress", "Your game is waiting where you left it."];
  }
  const result = outcome(you.best) + (you.best.cards_left ? "" : against(you.best.score));
  const board = you.clean ? "clean" : "open";
  const place = you[board];
  return place ? [placeInWords(place, board), `Your best: ${lowerFirst(result)}.`] : [result, ""];

  /** @param {number} score */
  function against(score) {
    if (score === perfect) return ", a perfect game";
    if (score === par) return ", level with par";
    return `, ${number(Math.abs(score - par))} ${score > par ? "better than" : "short of"} par`;
  }
}

/** @param {string} text */
function lowerFirst(text) {
  return text.charAt(0).toLowerCase() + text.slice(1);
}
