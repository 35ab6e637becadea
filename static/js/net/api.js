/** The site's JSON addresses. */

import { gettext } from "../lib/i18n.js";
import { Refusal } from "../lib/refusal.js";
import { csrfToken, renewSession } from "./identity.js";

/**
 * @import { PlayerRecord } from "../lib/record.js"
 * @import { Result, Rules } from "../lib/format.js"
 *
 * @typedef {object} Day
 * @property {string} date
 * @property {Rules} rules
 * @property {boolean} ranked
 * @property {boolean} cleared_in_time
 * @property {Result | null} best
 * @property {Result | null} best_in_time
 *
 * @typedef {object} Round
 * @property {string} round
 * @property {Rules} rules
 * @property {number} holes
 * @property {number[]} strokes
 * @property {number} expires_ms
 *
 * @typedef {object} Progress
 * @property {string} name
 * @property {PlayerRecord} record
 * @property {{current: number, best: number}} streak
 * @property {{current: number, best: number}} played_streak
 * @property {Day[]} days
 * @property {Round[]} rounds
 */

const PATIENCE_MS = 15_000;

export { Refusal };

/** The server did not answer, or cannot reach its records: worth trying again. */
export class Outage extends Refusal {}

/** @returns {Promise<Progress>} */
export async function fetchProgress() {
  return (await request("/api/progress/")).json();
}

/**
 * @param {string} path
 * @param {object} [fields]
 * @returns {Promise<any>}
 */
export async function post(path, fields = {}) {
  if (!csrfToken()) await renewSession();
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(fields) })).json();
}

/**
 * The response to a request that succeeded; anything else throws a Refusal.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options = {}) {
  const send = () => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const headers = new Headers(options.headers);
    // Read for each try, since renewing the session can bring a new token.
    if (options.method === "POST") headers.set("X-CSRFToken", csrfToken());
    return fetch(path, { signal, ...options, headers, cache: "no-store" }).catch(() => null);
  };
  let response = await send();
  // A page from the cache brought no cookie with it, nor news of an erase.
  if (response?.status === 403 && (await renewSession())) response = await send();
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  const message = refusal?.message ?? gettext("The server is out of reach. Try again in a moment.");
  const isOutage = !response || (response.status >= 500 && refusal?.code !== "internal");
  throw isOutage ? new Outage(message) : new Refusal(message);
}
