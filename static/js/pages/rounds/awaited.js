/** Whom a round's result is waiting for, in words. */

import { list } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";

/** @import { Scorecard } from "./golf.js" */

/** @param {Scorecard} card */
export function stillToFinish({ players }) {
  const names = players.filter((player) => player.awaited).map((player) => player.name);
  return names.length ? [gettext("Still to finish: {names}.", { names: list(names) })] : [];
}

/** @param {Scorecard} card */
export function stillToJoin({ awaited, awaited_names }) {
  const names = [...awaited_names];
  const unknown = awaited - names.length;
  if (unknown) names.push(ngettext("{count} more player", "{count} more players", unknown));
  return names.length ? [gettext("Still to join: {names}.", { names: list(names) })] : [];
}
