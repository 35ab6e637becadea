/** Recent scores as bars, and as a table for whoever wants the numbers. */

import { find, make, setChildren, setText, tableRow } from "../../lib/dom.js";
import { number, RULES_NAMES } from "../../lib/format.js";
import { gettext, ngettext, pgettext } from "../../lib/i18n.js";

/** @import { PlayerRecord } from "../../lib/record.js" */

// A multiple of this has a round half, for the middle grid line.
const SCALE_STEP = 200;

/** @param {PlayerRecord["recent"]} games oldest first */
export function showChart(games) {
  find("#chart-empty").hidden = games.length > 0;
  find("#chart-figure").hidden = games.length === 0;
  if (!games.length) return;

  const scores = games.map((game) => game.score);
  const top = Math.max(1, Math.ceil(Math.max(...scores) / SCALE_STEP)) * SCALE_STEP;
  const mean = Math.round(scores.reduce((sum, score) => sum + score) / games.length);
  const summary = ngettext(
    "You won {wins} of your last {count} game, averaging {mean} points.",
    "You won {wins} of your last {count} games, averaging {mean} points.",
    games.length,
    { wins: games.filter((game) => game.won).length, mean },
  );
  setText(find("#chart-summary"), games.length > 1 ? summary : gettext("Your only game so far."));
  setChildren(
    find("#chart-scale"),
    [top, top / 2, 0].map((score) => make("span", {}, number(score))),
  );

  const ending = (/** @type {boolean} */ won) =>
    won ? pgettext("ending", "Won") : pgettext("ending", "Stuck");
  const bars = games.map(({ rules, score, won }) => {
    const title = [RULES_NAMES[rules], ending(won), number(score)].join(" · ");
    const bar = make("i", { class: `score ${rules} ${won ? "won" : "stuck"}`, title });
    bar.style.height = `${(100 * score) / top}%`;
    return bar;
  });
  setChildren(find("#chart-bars"), bars);
  const rows = games.map(({ rules, score, won }) =>
    tableRow(RULES_NAMES[rules], [ending(won), number(score)]),
  );
  setChildren(find("#chart-rows"), rows.reverse());
}
