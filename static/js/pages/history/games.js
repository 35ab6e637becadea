/** The list of games, and the filters that the address keeps. */

/** @import { PastGame, Reply } from "./types.js" */
import { find, findAll, make, setChildren, setText } from "../../lib/dom.js";
import { localTime, outcome, RULES_NAMES } from "../../lib/format.js";
import { gettext, ngettext, pgettext } from "../../lib/i18n.js";
import { gameName, localDay } from "./words.js";

/** @type {HTMLFormElement} */
const filters = find("#filters");
const list = find("#games");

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
export function showGames({ games, more, matching }) {
  setChildren(list, games.map(item));
  const words = ngettext("{count} game", "{count} games", matching);
  setText(find("#games-count"), matching ? words : gettext("No games match."));
  find("#older").hidden = !more;
}

/** @param {Reply} reply */
export function addGames({ games, more }) {
  const items = games.map(item);
  list.append(...items);
  items[0]?.querySelector("a")?.focus();
  find("#older").hidden = !more;
}

/** @param {PastGame} game */
function item(game) {
  const name = gameName(game);
  const facts = [name, RULES_NAMES[game.rules]];
  if (!game.finished && game.kind !== "hole") facts.push(gettext("Not finished"));
  const replay = make(
    "a",
    { class: game.won ? "game won" : "game", href: `/history/${game.game}/` },
    make("strong", {}, outcome({ ...game, time_ms: 0 })),
    " ",
    make("span", { class: "small" }, facts.join(" · ")),
    " ",
    make(
      "span",
      { class: "muted small" },
      `${localDay(game.ended_ms)}, ${localTime(game.ended_ms)}`,
    ),
  );
  const review = make(
    "a",
    { class: "button", href: `/review/${game.game}/?finish=best` },
    pgettext("button", "Review"),
    make("span", { class: "visually-hidden" }, ` ${name}`),
  );
  return make("li", { "data-game": game.game }, replay, review);
}
