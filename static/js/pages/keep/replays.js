/** The replays that the player has shared, each to withdraw. */

import { act } from "../../lib/action.js";
import { find, make } from "../../lib/dom.js";
import { outcome, RULES_NAMES } from "../../lib/format.js";
import { gettext } from "../../lib/i18n.js";
import { post, request } from "../../net/api.js";
import { gameName, localDay } from "../history/words.js";
import { onPress } from "../parts/press.js";

/** @type {HTMLDetailsElement} */
const fold = find("#replays");
const [list, status, summary] = [
  find("#replay-list"),
  find("#replay-status"),
  find("summary", fold),
];

async function showReplays() {
  const { replays, total } = await (await request("/api/replays/")).json();
  list.replaceChildren(...replays.map(row));
  if (total > replays.length) {
    return gettext("These are the newest {listed} of {total}.", { listed: replays.length, total });
  }
  return total ? "" : gettext("You have no shared replays.");
}

/** @param {any} replay */
function row(replay) {
  const { code, rules, expires_ms } = replay;
  const name = gameName({ ...replay, date: replay.day });
  const until = gettext("Shared until {date}", { date: localDay(expires_ms) });
  const facts = [RULES_NAMES[/** @type {"classic"} */ (rules)], outcome(replay), until].join(" · ");
  const id = `replay-${code}`;
  const attributes = { class: "button", type: "button", "aria-describedby": id };
  const button = make("button", attributes, gettext("Withdraw"));
  const link = make("a", { href: `/replay/${code}/` }, name);
  const item = make(
    "li",
    {},
    make("div", { id }, link, make("p", { class: "muted small" }, facts)),
    button,
  );
  onPress(button, status, async () => {
    await post(`/api/replay/${code}/withdraw/`);
    const neighbour = item.nextElementSibling ?? item.previousElementSibling;
    (neighbour ? find("a", neighbour) : summary).focus();
    item.remove();
    return gettext("Withdrawn: {game}. Its link no longer works.", { game: name });
  });
  return item;
}

export function offerReplays() {
  fold.addEventListener("toggle", () => fold.open && act(list, status, showReplays));
}
