/** The rows of a live scorecard, a round's or a club's. */

import { make, setChildren } from "../../lib/dom.js";

/** @typedef {{kind: string, cells: HTMLElement[]}} Row */

/**
 * Cell by cell, so that a screen reader keeps its place while others play.
 * @param {HTMLElement} section
 * @param {Row[]} rows
 */
export function showRows(section, rows) {
  for (const [at, { kind, cells }] of rows.entries()) {
    // Roles are spelt out: on a phone the rows are grids, which can erase them.
    const row = section.children[at] ?? section.appendChild(make("tr", { role: "row" }));
    row.className = kind;
    setChildren(/** @type {HTMLElement} */ (row), cells);
  }
  while (section.children.length > rows.length) section.lastElementChild?.remove();
}

/** @type {(...content: (Node | string)[]) => HTMLElement} */
export const rowHead = (...content) => make("th", { scope: "row", role: "rowheader" }, ...content);
