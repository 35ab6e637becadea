/** The form that a visitor sees before joining. Nothing is sent until they press Join. */

import { act } from "../../lib/action.js";
import { find, setText } from "../../lib/dom.js";
import { post } from "../../net/api.js";

/**
 * @param {string} occasion what the line above the page's heading says to a member
 * @param {() => Promise<void>} join
 */
export function offerToJoin(occasion, join) {
  // The Back button can bring a cached copy of the page from before the player joined.
  if (history.state?.hasJoined) {
    history.replaceState(null, "");
    location.reload();
  }
  /** @type {HTMLInputElement} */
  const field = find("#join-name");

  async function accept() {
    // The name comes first, so that the others never see one that the player did not want.
    if (field.value !== field.defaultValue) {
      field.defaultValue = (await post("/api/name/", { name: field.value })).name;
    }
    await join();
    history.replaceState({ hasJoined: true }, "");
    find("#invitation").remove();
    setText(find("#occasion"), occasion);
    find("#headline").focus();
    return "";
  }

  find("#join-form").addEventListener("submit", (event) => {
    event.preventDefault();
    act(find("#join"), find("#join-status"), accept);
  });
}
