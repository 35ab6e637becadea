/** Making and using a passkey. Safari 16 has no JSON forms of WebAuthn's options and answers. */

import { gettext } from "../../lib/i18n.js";
import { post, Refusal } from "../../net/api.js";

const IP_ADDRESS = /^[\d.]+$|:/;

/** A passkey is bound to a host's name, and needs HTTPS or localhost. */
export const canUsePasskeys =
  isSecureContext && "PublicKeyCredential" in window && !IP_ADDRESS.test(location.hostname);

/** @param {string} label What the keychain will call it. */
export async function addPasskey(label) {
  const options = await post("/api/passkey/options/", { label });
  const withBytes = (/** @type {{id: string}} */ each) => ({ ...each, id: decoded(each.id) });
  const publicKey = {
    ...options,
    challenge: decoded(options.challenge),
    user: withBytes(options.user),
    excludeCredentials: options.excludeCredentials.map(withBytes),
  };
  const made = await navigator.credentials.create({ publicKey }).catch(({ name }) => {
    const isRepeat = name === "InvalidStateError";
    throw new Refusal(
      isRepeat ? gettext("This device has your passkey already.") : gettext("No passkey was made."),
    );
  });
  await post("/api/passkey/", { credential: asJson(made, ["attestationObject"]) });
}

/** @param {{merge: boolean}} choice */
export async function redeemPasskey(choice) {
  const options = await post("/api/passkey/redeem/options/");
  const publicKey = { ...options, challenge: decoded(options.challenge) };
  const used = await navigator.credentials.get({ publicKey }).catch(() => {
    throw new Refusal(gettext("No passkey was used. Nothing has changed."));
  });
  const credential = asJson(used, ["authenticatorData", "signature"]);
  return post("/api/passkey/redeem/", { ...choice, credential });
}

/**
 * @param {any} credential
 * @param {string[]} parts Of its response.
 */
function asJson({ id, type, response }, parts) {
  const fields = ["clientDataJSON", ...parts].map((part) => [part, encoded(response[part])]);
  return { id, rawId: id, type, response: Object.fromEntries(fields) };
}

/** @param {string} base64url */
function decoded(base64url) {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (each) => each.charCodeAt(0));
}

/** @param {ArrayBuffer} bytes */
function encoded(bytes) {
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
