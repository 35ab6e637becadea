/** The scorecard: a row for each player, a column for each hole. It is not a live region. */

import { find, make, setChildren, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { nameAndTag, signAndWords, spoken, toPar } from "./cells.js";
import { figure, markOf, overPar, parWords, sum } from "./golf.js";

/**
 * @import { Player, Scorecard, Whereabouts } from "./golf.js"
 *
 * @typedef {object} Column
 * @property {"hole" | "half" | "total" | "to-par"} kind
 * @property {string} label
 * @property {number} from The holes it covers, as for `slice`.
 * @property {number} to
 *
 * @typedef {{kind: string, cells: HTMLElement[]}} Row
 */

const NINE = 9;

/**
 * @param {Scorecard} card
 * @param {Whereabouts[]} course in the players' order; may lag behind the scorecard
 */
export function showScorecard(card, course) {
  const columns = columnsOf(card.holes);
  const rows = card.players.map((player, seat) => playerRow(card, columns, player, course[seat]));
  const seat = card.players.findIndex((player) => player.you);
  const [yours] = rows.splice(seat, 1);
  const { strokes } = card.players[seat];
  const running = card.holes > 1 && strokes.length ? [runningRow(card, columns, strokes)] : [];
  showRows(find("#scorecard thead"), [holeRow(columns), parRow(card, columns)]);
  showRows(find("#scorecard tbody"), [yours, ...running, ...rows, playerRow(card, columns, null)]);

  const until = new Date(card.expires_ms).toLocaleDateString("en-GB", {
    day: "numeric",
    month: "long",
  });
  const terms = [count(card.players.length, "player"), `Open until ${until}`];
  setText(find("#terms"), terms.join(" · "));
  showReviews(card.games);
}

/**
 * @param {number} holes
 * @returns {Column[]}
 */
function columnsOf(holes) {
  /** @type {Column[]} */
  const columns = [];
  for (let to = 1; to <= holes; to++) {
    columns.push({ kind: "hole", label: String(to), from: to - 1, to });
    if (holes > NINE && to % NINE === 0) {
      columns.push({ kind: "half", label: to === NINE ? "Out" : "In", from: to - NINE, to });
    }
  }
  columns.push({ kind: "total", label: "Total", from: 0, to: holes });
  columns.push({ kind: "to-par", label: "To par", from: 0, to: holes });
  return columns;
}

/**
 * Cell by cell, so that a screen reader keeps its place while others play.
 * @param {HTMLElement} section
 * @param {Row[]} rows
 */
function showRows(section, rows) {
  for (const [at, { kind, cells }] of rows.entries()) {
    // Roles are spelt out here and below: on a phone the rows are grids, which can erase them.
    const row = section.children[at] ?? section.appendChild(make("tr", { role: "row" }));
    row.className = kind;
    setChildren(/** @type {HTMLElement} */ (row), cells);
  }
  while (section.children.length > rows.length) section.lastElementChild?.remove();
}

/** @type {(...content: (Node | string)[]) => HTMLElement} */
const rowHead = (...content) => make("th", { scope: "row", role: "rowheader" }, ...content);

/**
 * @param {Column} column
 * @param {(Node | string)[]} content
 * @param {number[]} [strokes] the row's, which tell whether this nine has been reached
 */
function cell({ kind, from }, content, strokes) {
  const isAhead = strokes && strokes.length <= from - (from % NINE) && /hole|half/.test(kind);
  return make("td", { class: isAhead ? `${kind} ahead` : kind, role: "cell" }, ...content);
}

/** @param {Column[]} columns */
function holeRow(columns) {
  const attributes = { scope: "col", role: "columnheader" };
  const heads = columns.map(({ kind, label }) =>
    make("th", { ...attributes, class: kind }, kind === "hole" ? spoken("Hole ") : "", label),
  );
  const corner = make("th", attributes, ...signAndWords("Hole", "Player"));
  return { kind: "holes", cells: [corner, ...heads] };
}

/** @type {(card: Scorecard, columns: Column[]) => Row} */
function parRow({ par }, columns) {
  const cells = columns.map((column) =>
    cell(column, column.kind === "to-par" ? [] : [String(par * (column.to - column.from))]),
  );
  return { kind: "pars", cells: [rowHead(`Par, ${par} a hole`), ...cells] };
}

/**
 * @param {Scorecard} card
 * @param {Column[]} columns
 * @param {Player | null} player null for the coach
 * @param {Whereabouts} [where]
 * @returns {Row}
 */
function playerRow(card, columns, player, where) {
  const { strokes } = player ?? card.coach;
  const cells = columns.map((column) => {
    const played = strokes.slice(column.from, column.to);
    if (played.length) return cell(column, score(column, played, card.par));
    const isOn = player && column.kind === "hole" && column.from === strokes.length;
    return cell(column, isOn ? [make("i", { class: "pin" }, spoken("Current hole"))] : [], strokes);
  });
  const [name, tag] = nameAndTag(player);
  const head = rowHead(
    name,
    " ",
    make("small", {}, tag, " ", ...(where ? whereabouts(where) : [])),
  );
  return {
    kind: player ? `player${player.you ? " you" : ""}` : "player coach",
    cells: [head, ...cells],
  };
}

/** @type {(column: Column, played: number[], par: number) => (Node | string)[]} */
function score({ kind }, played, par) {
  const [strokes, over] = [sum(played), overPar(played, par)];
  if (kind === "to-par") return [toPar(over)];
  if (kind !== "hole") return [figure(strokes)];
  const mark = markOf(strokes, par);
  const words = over ? `, ${mark}, ${parWords(over)}` : ", par";
  return [make("span", { class: `strokes ${mark}` }, figure(strokes)), spoken(words)];
}

/** @param {Whereabouts} where */
function whereabouts({ you, here, hole, cards_left }) {
  const cards = cards_left === null ? "" : `, ${cards_left} left`;
  const doing = hole === null ? "Finished" : `Hole ${hole}${cards}`;
  if (you) return [doing];
  const dot = make("i", { class: here ? "presence here" : "presence" });
  return [dot, `${here ? "Here" : "Away"} · ${doing}`];
}

/** @type {(card: Scorecard, columns: Column[], strokes: number[]) => Row} */
function runningRow({ par }, columns, strokes) {
  const cells = columns.map((column) => {
    const isKnown = column.kind === "hole" && column.to <= strokes.length;
    return cell(column, isKnown ? [toPar(overPar(strokes.slice(0, column.to), par))] : [], strokes);
  });
  return { kind: "running", cells: [rowHead("Running, to par"), ...cells] };
}

/** @param {string[]} games the holes that the player has handed in */
function showReviews(games) {
  const links = games.map((game, at) =>
    make("a", { class: "button", href: `/review/${game}/` }, spoken("Review hole "), `${at + 1}`),
  );
  find("#reviews").hidden = links.length === 0;
  setChildren(find("#reviews .actions"), links);
}
