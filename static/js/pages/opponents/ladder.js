/** The ladder, where one tap starts a match without strokes. */

import { act } from "../../lib/action.js";
import { find, findAll } from "../../lib/dom.js";
import { connect } from "../../net/live.js";
import { offerLastRules, playMatch } from "../rounds/match.js";

/** @import { Rules } from "../../engine/rules.js" */

const socket = connect();
/** @type {HTMLFormElement} */
const form = find("#ladder-rules");

/** @type {() => Rules} */
const chosenRules = () => form.rules.value;

function showHandicaps() {
  for (const each of findAll("[data-rules]")) each.hidden = each.dataset.rules !== chosenRules();
}

for (const row of findAll("[data-opponent]")) {
  const button = find("button", row);
  button.addEventListener("click", () =>
    act(button, find(".outcome", row), () =>
      playMatch(socket, { rules: chosenRules(), opponent: row.dataset.opponent, handicaps: false }),
    ),
  );
}

offerLastRules(form);
form.addEventListener("change", showHandicaps);
// A page that the Back button restores may be from before a win.
addEventListener("pageshow", (event) => (event.persisted ? location.reload() : showHandicaps()));
