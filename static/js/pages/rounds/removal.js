/** The form in rounds/removal.html, which a club's page has too. */

import { act, agreed } from "../../lib/action.js";
import { find, make, setChildren, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

/** @type {HTMLSelectElement} */
const choice = find("#removed");

/** @param {[id: string | number, name: string][]} people those whom the player may remove */
export function showRemovable(people) {
  const chosen = choice.value;
  const options = people.map(([id, name]) => make("option", { value: String(id) }, name));
  setChildren(choice, [make("option", { value: "" }, gettext("Choose…")), ...options]);
  // A change to the list must never move the choice to someone else.
  choice.value = people.some(([id]) => String(id) === chosen) ? chosen : "";
  const form = find("#removal");
  form.hidden = people.length === 0 && !form.contains(document.activeElement);
}

/** @param {(id: string) => Promise<void>} remove */
export function offerRemoval(remove) {
  find("#removal").addEventListener("submit", async (event) => {
    event.preventDefault();
    const { value, text: name } = choice.selectedOptions[0];
    setText(find("#remove-question"), gettext("Remove {name}?", { name }));
    if (!(await agreed("#remove-dialog"))) return;
    act(find("#removal button"), find("#options-status"), async () => {
      await remove(value);
      return gettext("Removed: {name}.", { name });
    });
  });
}
