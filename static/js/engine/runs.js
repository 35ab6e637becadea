/** A look at the face-up cards alone, for when the coach is out of reach. */

/** @import { Position } from "./position.js" */
import { canPlay } from "./rules.js";

/**
 * The longest run of plays, first card first. Among equals, the one from the tallest columns.
 * @param {Pick<Position, "rules" | "columns" | "pile">} position
 */
export function longestRun({ rules, columns, pile }) {
  /** @type {Map<string, {cards: string[], worth: number}>} */
  const known = new Map();

  /** @type {(heights: number[], top: string) => {cards: string[], worth: number}} */
  function bestFrom(heights, top) {
    const key = heights.join("") + top[0];
    let best = known.get(key);
    if (best) return best;
    best = { cards: [], worth: 0 };
    for (const [at, height] of heights.entries()) {
      const card = columns[at][height - 1];
      if (!card || !canPlay(rules, card, top)) continue;
      const rest = bestFrom(
        heights.map((each, column) => each - Number(column === at)),
        card,
      );
      // One more card outweighs any difference in height.
      const worth = rest.worth + 1000 + height;
      if (worth > best.worth) best = { cards: [card, ...rest.cards], worth };
    }
    known.set(key, best);
    return best;
  }

  const top = pile.at(-1);
  return top
    ? bestFrom(
        columns.map((column) => column.length),
        top,
      ).cards
    : [];
}
