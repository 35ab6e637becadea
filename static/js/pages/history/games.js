/** The list of games, the filters that the address keeps, and the place that Back returns to. */

/** @import { PastGame, Reply } from "./types.js" */
import { find, findAll, make, setChildren, setText } from "../../lib/dom.js";
import { LEVEL_NAMES, number, outcome, RULES_NAMES } from "../../lib/format.js";
import { gettext, ngettext, pgettext } from "../../lib/i18n.js";
import { gameName, localDay, tenths } from "./words.js";

/** @type {HTMLFormElement} */
const filters = find("#filters");
const list = find("#games");

const UNCOUNTED = {
  imported: gettext("Not in the handicap: imported"),
  practice: gettext("Not in the handicap: practice"),
  repeat: gettext("Not in the handicap: you had played this deal before"),
  helped: gettext("Not in the handicap: played with help"),
  no_moves: gettext("Not in the handicap: no moves"),
};

/**
 * What the browser's history entry keeps, since Back may load the page afresh.
 * @typedef {object} Place
 * @property {number} shown How many games were listed.
 * @property {string} [href] The link that was followed.
 * @property {number} [top] How far down the window that link was.
 */

list.addEventListener("click", ({ target }) => {
  const link = /** @type {Element} */ (target).closest("a");
  if (link) keepPlace({ href: link.pathname + link.search, top: link.getBoundingClientRect().top });
});

/** @param {Partial<Place>} link */
export function keepPlace(link = {}) {
  history.replaceState({ shown: list.children.length, ...link }, "");
}

/**
 * @param {Place} place
 * @param {() => Promise<boolean>} showOlder false if it showed no more
 */
export async function returnTo({ shown, href, top = 0 }, showOlder) {
  while (list.children.length < shown && (await showOlder()));
  const link = findAll("a", list).find((each) => each.getAttribute("href") === href);
  link?.focus({ preventScroll: true });
  if (link) scrollBy({ top: link.getBoundingClientRect().top - top, behavior: "instant" });
}

/** @param {() => void} onChange */
export function offerFilters(onChange) {
  const query = new URLSearchParams(location.search);
  for (const input of /** @type {HTMLInputElement[]} */ (findAll("input", filters))) {
    if (query.get(input.name) === input.value) input.checked = true;
  }
  filters.addEventListener("change", () => {
    const chosen = String(chosenFilters());
    history.replaceState(null, "", chosen ? `?${chosen}` : location.pathname);
    onChange();
  });
}

export function chosenFilters() {
  const chosen = [...new FormData(filters)].filter(([, value]) => value);
  return new URLSearchParams(/** @type {string[][]} */ (chosen));
}

export const oldestShown = () => findAll("li", list).at(-1)?.dataset.game ?? "";

/** @param {Reply} reply */
export function showGames({ games, more, matching, total, limit }) {
  setChildren(list, games.map(item));
  const words = ngettext("{count} game", "{count} games", matching);
  setText(find("#games-count"), matching ? words : gettext("No games match."));
  find("#games-count").classList.remove("error");
  find("#older").hidden = !more;
  const full = gettext(
    "The history keeps {limit} games, and yours is full: each new game replaces the oldest. Download your data to keep them all.",
    { limit: number(limit) },
  );
  setText(find("#games-limit"), total >= limit ? full : "");
}

/**
 * In place of a list that does not match the filters.
 * @param {string} message
 */
export function showFailure(message) {
  list.replaceChildren();
  setText(find("#games-count"), message);
  find("#games-count").classList.add("error");
  find("#older").hidden = true;
}

/** @param {Reply} reply */
export function addGames({ games, more }) {
  const items = games.map(item);
  list.append(...items);
  find("#older").hidden = !more;
  return items;
}

/**
 * In place, so that the older pages and the focus stay.
 * @param {Reply} reply
 */
export function showGrades({ games }) {
  for (const game of games) {
    for (const line of findAll(`[data-game="${game.game}"] .cost`, list)) setText(line, cost(game));
  }
}

/** @param {PastGame} game */
function cost({ uncounted, cards_cost, share }) {
  if (uncounted) return UNCOUNTED[uncounted];
  if (cards_cost === null) return gettext("Not graded");
  const values = { strokes: tenths(cards_cost) };
  return share < 1
    ? gettext("Your decisions, up to help or stopping, cost {strokes} strokes", values)
    : gettext("Your decisions cost {strokes} strokes", values);
}

/** @param {PastGame} game */
function item(game) {
  const name = gameName(game);
  const facts = [
    name,
    RULES_NAMES[game.rules],
    game.level && LEVEL_NAMES[game.level],
    !game.finished && (game.sealed || game.kind !== "hole") && gettext("Not finished"),
    game.dated ? localDay(game.ended_ms) : gettext("Date unknown"),
  ];
  const replay = make(
    "a",
    { class: game.won ? "game won" : "game", href: `/history/${game.game}/` },
    make("strong", {}, outcome({ ...game, time_ms: 0 })),
    " ",
    make("span", { class: "small" }, facts.filter(Boolean).join(" · ")),
    " ",
    make("span", { class: "cost muted small" }, cost(game)),
  );
  const review = make(
    "a",
    { class: "button", href: `/review/${game.game}/?finish=best` },
    pgettext("button", "Review"),
    make("span", { class: "visually-hidden" }, ` ${name}`),
  );
  // A download has only the cards that were drawn.
  const isStockKnown = !game.imported || game.deal;
  const isStillInPlay = game.sealed && !game.finished;
  return make(
    "li",
    { "data-game": game.game },
    replay,
    isStockKnown && !isStillInPlay ? review : "",
  );
}
