/** Deals of each level, kept on the device so that New deal is instant and works offline. */

/**
 * @import { Requester } from "../../net/socket.js"
 * @import { Level, Rules } from "../types.js"
 */
import { parseDealNumber } from "../../engine/deals.js";
import { load, save } from "../../lib/storage.js";

const KEY = "golf.deals";
const FORMAT = 1;
/** A Hard deal takes the server longest to find. */
const READY = { easy: 5, medium: 5, hard: 2 };

/** @type {Record<string, string[]>} By rules and level. Storage, where allowed, has the last word. */
let ready = {};
/** @type {Map<string, Promise<string>>} */
const requests = new Map();

/** @type {(key: string) => string[]} */
function numbersFor(key) {
  ready = load(KEY, FORMAT)?.ready ?? ready;
  const isDeal = (/** @type {unknown} */ deal) => parseDealNumber(String(deal)) === deal;
  return Array.isArray(ready[key]) ? ready[key].filter(isDeal) : [];
}

/** @type {(key: string, numbers: string[]) => void} */
function keep(key, numbers) {
  ready = { ...ready, [key]: numbers };
  // A stale copy would deal the same number again.
  if (!save(KEY, { format: FORMAT, ready })) save(KEY, null);
}

/** @type {(rules: Rules, level: Level) => string | undefined} */
export function takeDeal(rules, level) {
  const [deal, ...rest] = numbersFor(`${rules}.${level}`);
  if (deal) keep(`${rules}.${level}`, rest);
  return deal;
}

/**
 * @type {(socket: Requester, rules: Rules, level: Level, wanted?: number) => Promise<string>}
 *   It gives the server's reason for sending none, or "".
 */
export function fetchDeals(socket, rules, level, wanted = READY[level]) {
  const key = `${rules}.${level}`;
  const count = wanted - numbersFor(key).length;
  if (count <= 0) return Promise.resolve("");
  const request =
    requests.get(key) ??
    socket.request("deals", { rules, level, count }).then((reply) => {
      requests.delete(key);
      keep(key, [
        ...new Set([...numbersFor(key), ...(reply.type === "deals" ? reply.numbers : [])]),
      ]);
      return reply.type === "error" && reply.code !== "disconnected" ? reply.message : "";
    });
  requests.set(key, request);
  return request;
}
