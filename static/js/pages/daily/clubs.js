/** The player's clubs, shown once there is a result of their own to compare. */

import { find } from "../../lib/dom.js";
import { showClubs } from "../parts/club-days.js";

/**
 * @import { DailyRules } from "../../lib/format.js"
 * @import { Standings } from "./types.js"
 */

// On a busy site, strangers' results arrive every second.
const OTHERS_MS = 15_000;

const panel = find("#clubs");
let ownKey = "";
let othersKey = "";
let timer = 0;

/**
 * @param {Standings} standings
 * @param {DailyRules} rules
 */
export function followClubs({ date, deals }, rules) {
  const { you, histogram } = deals[rules];
  const [own, others] = [JSON.stringify([date, rules, you.best]), JSON.stringify(histogram)];
  const load = () => {
    timer = 0;
    if (you.best) showClubs(panel, date, rules);
  };
  if (own !== ownKey) {
    clearTimeout(timer);
    panel.replaceChildren();
    load();
  } else if (others !== othersKey && !timer) timer = window.setTimeout(load, OTHERS_MS);
  [ownKey, othersKey] = [own, others];
  panel.hidden = !you.best;
}
