/** Which ruleset and which leaderboard are on show. The player's own choice is remembered. */

import { findAll } from "../../lib/dom.js";
import { load, save } from "../../lib/storage.js";

/**
 * @import { DailyRules } from "../../lib/format.js"
 * @import { BoardName, Standings } from "./types.js"
 */

const KEY = "golf.daily";
const FORMAT = 1;

/** @type {{rules?: unknown, board?: unknown}} */
const chosen = { ...load(KEY, FORMAT) };
// A link to one ruleset, such as a shared result, wins for this visit.
chosen.rules = new URLSearchParams(location.search).get("rules") ?? chosen.rules;

/** @param {() => void} onChange */
export function offerChoices(onChange) {
  for (const name of /** @type {const} */ (["rules", "board"])) {
    check(name, chosen[name]);
    for (const radio of radios(name)) {
      radio.addEventListener("change", () => {
        chosen[name] = radio.value;
        save(KEY, { ...load(KEY, FORMAT), format: FORMAT, [name]: radio.value });
        // Otherwise a reload would go back to the link's ruleset.
        if (name === "rules") history.replaceState(null, "", location.pathname);
        onChange();
      });
    }
  }
}

/**
 * Until the player chooses, the page shows where their own result is.
 * @param {Standings} standings
 * @returns {{rules: DailyRules, board: BoardName}}
 */
export function choicesFor({ deals }) {
  const onlyRelaxed = deals.classic.you.state === "new" && deals.relaxed.you.state !== "new";
  const rules =
    among(chosen.rules, ["classic", "relaxed"]) ?? (onlyRelaxed ? "relaxed" : "classic");
  const { you, players, histogram } = deals[rules];
  const onlyOpen = you.open ? !you.clean : players > 0 && histogram.every((bar) => !bar.clean);
  const board = among(chosen.board, ["clean", "open"]) ?? (onlyOpen ? "open" : "clean");
  check("rules", rules);
  check("board", board);
  return { rules, board };
}

/** @type {<Option extends string>(value: unknown, options: Option[]) => Option | undefined} */
const among = (value, options) => options.find((option) => option === value);

/** @param {string} name */
function radios(name) {
  return /** @type {HTMLInputElement[]} */ (findAll(`#daily input[name="${name}"]`));
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function check(name, value) {
  const radio = radios(name).find((each) => each.value === value);
  if (radio) radio.checked = true;
}
