/** A copy of a game, which counts for nothing. Its stock is no secret, so it draws at once. */

/** @import { Mode } from "../mode.js" */
import { RULES_NAMES } from "../../lib/format.js";
import { gettext } from "../../lib/i18n.js";
import { outcomeText } from "../words.js";

/** @type {Partial<Mode>} */
export default {
  stock: ({ practice }) => practice?.stock ?? [],
  heading: ({ rules }) => [gettext("Practice"), RULES_NAMES[rules], gettext("Counts for nothing")],
  summary: (board) => [outcomeText(board), gettext("Practice counts for nothing.")],
  leaving: gettext("This practice copy counts for nothing, so nothing is lost."),
};
