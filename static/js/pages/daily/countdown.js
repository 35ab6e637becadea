/** The time left in the day, by the server's clock. The device's own clock is never read. */

import { find, setText } from "../../lib/dom.js";
import { duration } from "../../lib/format.js";

/** @import { Standings } from "./types.js" */

// The server announces the new day; this is how long to wait for that before asking.
const OVERDUE_MS = 2000;
let timer = 0;

/**
 * @param {Standings} standings
 * @param {() => void} onOverdue
 */
export function countDown({ now_ms, next_day_ms }, onOverdue) {
  const end = performance.now() + next_day_ms - now_ms;
  clearTimeout(timer);
  tick();

  function tick() {
    const left = end - performance.now();
    setText(find("#countdown"), duration(Math.max(0, Math.ceil(left / 1000) * 1000)));
    timer =
      left > 0 ? window.setTimeout(tick, left % 1000) : window.setTimeout(onOverdue, OVERDUE_MS);
  }
}
