/** The mistakes that mattered most. They keep the better move back, so that it can be asked for. */

import { cardName } from "../../lib/cards.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { questionAddress } from "./address.js";
import { keyMoments } from "./chances.js";
import { costText } from "./words.js";

/** @import { Grades } from "./types.js" */

/** @type {(heading: string, game: string, grades: Grades, visit: (at: number) => void) => void} */
export function showMoments(heading, game, grades, visit) {
  /** @type {HTMLTemplateElement} */
  const template = find("#moment");
  const items = keyMoments(grades).map((decision, index) => {
    const { at, move, habit } = decision;
    const item = document.importNode(template.content, true);
    const number = at + 1;
    const title =
      move === "draw"
        ? gettext("Move {number}: a draw", { number })
        : gettext("Move {number}: {card}", { number, card: cardName(move) });
    setText(find("h3", item), title);
    find("h3", item).id = `moment-${number}`;
    setText(find(".moment-habit", item), habit ? grades.habits[habit] : "");
    setText(find(".moment-cost", item), costText(decision));
    find("a", item).setAttribute("href", questionAddress(game, at));
    find("a", item).classList.toggle("primary", index === 0);
    find("button", item).addEventListener("click", () => visit(at));
    for (const control of item.querySelectorAll(".button")) {
      control.setAttribute("aria-describedby", `moment-${number}`);
    }
    return item;
  });
  setText(find("#moments-title"), heading);
  find("#moments ul").replaceChildren(...items);
  find("#moments").hidden = items.length === 0;
}
