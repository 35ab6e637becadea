/** The form in parts/name.html. */

import { act } from "../../lib/action.js";
import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { post } from "../../net/api.js";

/** @type {HTMLInputElement} */
const field = find("#name");

/**
 * Show the server's name, unless the player is part-way through changing it.
 * @param {string} name
 */
export function showName(name) {
  field.defaultValue = name;
}

/** @param {() => void} [onRenamed] */
export function offerRename(onRenamed) {
  /** @type {HTMLFormElement} */
  const form = find("#name-form");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(find("button", form), find("#name-status"), async () => {
      const { name } = await post("/api/name/", { name: field.value });
      showName(name);
      form.reset();
      onRenamed?.();
      return gettext("You are now {name}.", { name });
    });
  });
}
