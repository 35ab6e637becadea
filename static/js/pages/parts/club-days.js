/** One day in each of the player's clubs, for the daily page and /club/. Needs club-summary.css. */

import { make, setChildren } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { Refusal } from "../../lib/refusal.js";
import { request } from "../../net/api.js";
import { playedOf, resultItem } from "./club-results.js";

/**
 * @typedef {object} ClubDay
 * @property {string} club
 * @property {string} name
 * @property {number} members
 * @property {number} played
 * @property {Parameters<typeof resultItem>[0][]} rows
 */

let latest = 0;

/**
 * Fill an element, heading included, or empty it for a player in no club. It may be called again at any time.
 * @param {HTMLElement} element
 * @param {string} date
 * @param {string} rules
 */
export async function showClubs(element, date, rules) {
  const call = ++latest;
  const content = await fetchClubs({ date, rules }).then(
    (clubs) => clubs.map(clubDay),
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      return [make("p", { class: "muted" }, error.message)];
    },
  );
  if (call !== latest) return;
  element.classList.add("club-summary");
  setChildren(element, content.length ? [make("h2", {}, gettext("Your clubs")), ...content] : []);
}

/**
 * @param {Record<string, string>} query
 * @returns {Promise<ClubDay[]>}
 */
export async function fetchClubs(query) {
  return (await (await request(`/api/clubs/?${new URLSearchParams(query)}`)).json()).clubs;
}

/** @param {ClubDay} club */
function clubDay({ club, name, members, played, rows }) {
  return make(
    "div",
    { class: "club-day" },
    make("h3", {}, make("a", { href: `/club/${club}/` }, make("bdi", {}, name))),
    make("p", { class: "muted small" }, playedOf(played, members)),
    rows.length ? make("ul", { class: "club-results" }, ...rows.map(resultItem)) : "",
  );
}
