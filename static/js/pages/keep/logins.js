/** Making a recovery key and keeping it, and adding or removing passkeys. */

import { agreed } from "../../lib/action.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { Outage, post, Refusal } from "../../net/api.js";
import { copyFrom } from "../parts/copy.js";
import { addPasskey, canUsePasskeys } from "../parts/passkey.js";
import { onPress } from "../parts/press.js";

/** @import { WaysIn } from "../parts/ways-in.js" */

const [keyButton, newKey, status] = [find("#make-key"), find("#new-key"), find("#login-status")];
/** @type {HTMLFormElement} */
const managerForm = find("#manager-form");
/** @type {HTMLInputElement[]} */
const [username, password] = [find("#key-name"), find("#key-password")];

/** @param {WaysIn} ways */
export function showLogins({ keys_made_ms, passkeys }) {
  const hasKey = keys_made_ms.length > 0;
  setText(keyButton, hasKey ? gettext("Replace the key…") : gettext("Make a recovery key"));
  keyButton.classList.toggle("primary", !hasKey && !passkeys);
  find("#remove-passkeys").hidden = passkeys === 0;
}

/** @param {WaysIn} ways As they were before. */
export async function makeKey({ name, keys_made_ms }) {
  hideKey();
  const { key, url, qr } = await post("/api/key/").catch((error) => {
    if (!(error instanceof Outage && keys_made_ms.length)) throw error;
    throw new Refusal(
      gettext("No answer came, and your old key may have ended. Make a key again."),
    );
  });
  setText(find("#key-owner"), name);
  setText(find("#key"), key);
  setText(find("#key-address"), url);
  find("#key-qr").setAttribute("src", qr);
  [username.value, password.value] = [name, key];
  newKey.hidden = false;
  newKey.focus();
  newKey.scrollIntoView();
}

function hideKey() {
  newKey.hidden = true;
  find("#key").textContent = password.value = "";
  find("#key-qr").removeAttribute("src");
}

async function saveInManager() {
  const { PasswordCredential } = /** @type {any} */ (window);
  if (PasswordCredential) {
    const login = new PasswordCredential({ id: username.value, password: password.value });
    await navigator.credentials.store(login).catch(() => {});
  }
  // Other browsers offer to save a password when its form has been sent and has left the screen.
  find("#manager").removeAttribute("open");
  find("#manager summary").focus();
  status.textContent = gettext("If no offer to save it appears, copy the key into your manager.");
}

/** @param {() => Promise<WaysIn>} refresh */
export function offerLogins(refresh) {
  find("#add-passkey").hidden = find("#about-passkeys").hidden = !canUsePasskeys;
  onPress(keyButton, status, async () => {
    const ways = await refresh();
    if (ways.keys_made_ms.length && !(await agreed("#replace-dialog"))) return "";
    await makeKey(ways);
    await refresh();
    return "";
  });
  onPress(find("#add-passkey"), status, async () => {
    await addPasskey((await refresh()).name);
    await refresh();
    return gettext("Your passkey is saved. On another device, choose “Use a passkey”.");
  });
  onPress(find("#remove-passkeys"), status, async () => {
    if (!(await agreed("#passkeys-dialog"))) return "";
    await post("/api/passkey/remove/");
    keyButton.focus();
    await refresh();
    return gettext("Your passkeys open nothing now. You can delete them from your keychain.");
  });
  onPress(find("#copy-key"), status, () => copyFrom(find("#key")));
  find("#print-key").addEventListener("click", () => print());
  // Otherwise Back would show the key to the next person at this computer.
  addEventListener("pagehide", hideKey);
  managerForm.addEventListener("submit", (event) => {
    event.preventDefault();
    saveInManager();
  });
}
