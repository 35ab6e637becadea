import { find, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";

/**
 * Fill in parts/streaks.html.
 * @param {{current: number, best: number}} streak
 */
export function showStreaks({ current, best }) {
  setText(find("#streak"), count(current, "day"));
  setText(find("#best-streak"), count(best, "day"));
}
