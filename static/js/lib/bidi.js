/** A player's text among the site's own. game/web/wording/bidi.py does the same on the server. */

// The blocks that Unicode keeps for right-to-left scripts.
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * The plain-text form of `<bdi>`: right-to-left text cannot reorder what stands beside it. Other
 * text needs no marks, since all the site's languages run from left to right.
 * @param {string} text
 */
export function isolated(text) {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}
