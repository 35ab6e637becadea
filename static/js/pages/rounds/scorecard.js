/** The scorecard: a row for each player, a column for each hole. It is not a live region. */

import { find, make, setChildren, setText } from "../../lib/dom.js";
import { gettext, ngettext, pgettext } from "../../lib/i18n.js";
import { net } from "../../lib/match-words.js";
import { markedStrokes, nameAndTag, signAndWords, spoken, toPar } from "./cells.js";
import { dayOf, figure, overPar, sum, withGuest } from "./golf.js";
import { rowHead, showRows } from "./rows.js";

/**
 * @import { Row } from "./rows.js"
 * @import { Player, Scorecard, Whereabouts } from "./golf.js"
 *
 * @typedef {object} Column
 * @property {"hole" | "half" | "total" | "to-par"} kind
 * @property {string} label
 * @property {number} from The holes it covers, as for `slice`.
 * @property {number} to
 */

const NINE = 9;

/**
 * @param {Scorecard} card
 * @param {Whereabouts[]} course in the players' order; may lag behind the scorecard
 */
export function showScorecard(card, course) {
  const columns = columnsOf(card);
  const rows = withGuest(card).map((player, seat) =>
    playerRow(card, columns, player, course[seat]),
  );
  const seat = card.players.findIndex((player) => player.you);
  const [yours] = rows.splice(seat, 1);
  const { strokes } = card.players[seat];
  const running =
    card.holes > 1 && strokes.length && !card.match ? [runningRow(card, columns, strokes)] : [];
  showRows(find("#scorecard thead"), [holeRow(columns), parRow(card, columns)]);
  showRows(find("#scorecard tbody"), [yours, ...running, ...rows]);

  const date = dayOf(card.expires_ms);
  const present = card.players.filter((player) => !player.left && !player.computer).length;
  const terms = [
    ngettext("{count} player", "{count} players", present),
    card.closed
      ? gettext("Closed, and kept until {date}", { date })
      : gettext("Open until {date}", { date }),
  ];
  setText(find("#terms"), terms.slice(card.match ? 1 : 0).join(" · "));
  showReviews(card.games);
  showWatching(card);
}

/**
 * @param {Scorecard} card
 * @returns {Column[]}
 */
function columnsOf({ holes, handicaps }) {
  /** @type {Column[]} */
  const columns = [];
  for (let to = 1; to <= holes; to++) {
    columns.push({ kind: "hole", label: String(to), from: to - 1, to });
    if (holes > NINE && to % NINE === 0) {
      const label = to === NINE ? pgettext("first nine", "Out") : pgettext("last nine", "In");
      columns.push({ kind: "half", label, from: to - NINE, to });
    }
  }
  const [total, deciding] = handicaps
    ? [gettext("Gross"), gettext("Net")]
    : [gettext("Total"), gettext("To par")];
  columns.push({ kind: "total", label: total, from: 0, to: holes });
  columns.push({ kind: "to-par", label: deciding, from: 0, to: holes });
  return columns;
}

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
  const heads = columns.map(({ kind, label, to }) => {
    const words = gettext("Hole {hole}", { hole: to });
    const content = kind === "hole" ? signAndWords(label, words) : [label];
    return make("th", { ...attributes, class: kind }, ...content);
  });
  const corner = make("th", attributes, ...signAndWords(gettext("Hole"), gettext("Player")));
  return { kind: "holes", cells: [corner, ...heads] };
}

/** @type {(card: Scorecard, columns: Column[]) => Row} */
function parRow({ par }, columns) {
  const cells = columns.map((column) =>
    cell(column, column.kind === "to-par" ? [] : [String(par * (column.to - column.from))]),
  );
  return { kind: "pars", cells: [rowHead(gettext("Par, {par} a hole", { par })), ...cells] };
}

/**
 * @param {Scorecard} card
 * @param {Column[]} columns
 * @param {Player} player
 * @param {Whereabouts} [where]
 * @returns {Row}
 */
function playerRow(card, columns, player, where) {
  const { strokes } = player;
  const cells = columns.map((column) => {
    const played = strokes.slice(column.from, column.to);
    if (played.length && column.kind === "to-par" && card.handicaps)
      return cell(column, [figure(net(card, player))]);
    if (played.length) return cell(column, score(column, played, card.par));
    const isOn =
      !player.left && !player.computer && column.kind === "hole" && column.from === strokes.length;
    const pin = make("i", { class: "pin" }, spoken(gettext("Current hole")));
    return cell(column, isOn ? [pin] : [], strokes);
  });
  const [name, tag] = nameAndTag(player);
  const head = rowHead(
    name,
    " ",
    make("small", {}, tag, " ", ...(where && !player.computer ? whereabouts(player, where) : [])),
    player.allowance
      ? make("small", {}, ngettext("Gets {count} stroke", "Gets {count} strokes", player.allowance))
      : "",
  );
  return {
    kind: `player${player.you ? " you" : player.left ? " left" : player.computer ? " coach" : ""}`,
    cells: [head, ...cells],
  };
}

/** @type {(column: Column, played: number[], par: number) => (Node | string)[]} */
function score({ kind }, played, par) {
  const [strokes, over] = [sum(played), overPar(played, par)];
  if (kind === "to-par") return [toPar(over)];
  if (kind !== "hole") return [figure(strokes)];
  return markedStrokes(strokes, par);
}

/** @type {(player: Player, where: Whereabouts) => (Node | string)[]} */
function whereabouts({ you, left, late }, { here, hole, cards_left, minutes_left }) {
  if (left && hole !== null) {
    if (cards_left !== null) return [gettext("Stopped during hole {hole}", { hole })];
    return [gettext("Stopped before hole {hole}", { hole })];
  }
  const notes = [progress(hole, cards_left)];
  if (minutes_left) notes.push(gettext("{minutes} min to finish it", { minutes: minutes_left }));
  if (late) notes.push(gettext("Outside the result"));
  const doing = notes.join(" · ");
  if (you || left) return [doing];
  const dot = make("i", { class: here ? "presence here" : "presence" });
  return [dot, `${here ? gettext("Here") : gettext("Away")} · ${doing}`];
}

/** @type {(hole: number | null, cardsLeft: number | null) => string} */
function progress(hole, cardsLeft) {
  if (hole === null) return gettext("Finished");
  if (cardsLeft === null) return gettext("Hole {hole}", { hole });
  return ngettext("Hole {hole}, {count} left", "Hole {hole}, {count} left", cardsLeft, { hole });
}

/** @type {(card: Scorecard, columns: Column[], strokes: number[]) => Row} */
function runningRow({ par }, columns, strokes) {
  const cells = columns.map((column) => {
    const isKnown = column.kind === "hole" && column.to <= strokes.length;
    return cell(column, isKnown ? [toPar(overPar(strokes.slice(0, column.to), par))] : [], strokes);
  });
  return { kind: "running", cells: [rowHead(gettext("Running, to par")), ...cells] };
}

/** @type {(href: string, hole: number, words: string) => HTMLElement} */
const holeLink = (href, hole, words) =>
  make("a", { class: "button", href }, ...signAndWords(String(hole), words));

/** @param {Scorecard} card */
function showWatching({ players, games }) {
  const rows = players
    .filter(({ computer }) => computer && games.length)
    .map(({ computer, name }) => {
      const links = games.map((game, at) =>
        holeLink(
          `/watch/${game}/${computer}/`,
          at + 1,
          gettext("Watch {name} on hole {hole}", { name, hole: at + 1 }),
        ),
      );
      const heading = make("h3", {}, gettext("Watch {name}", { name }));
      return make(
        "div",
        { class: "reviews" },
        heading,
        make("div", { class: "actions" }, ...links),
      );
    });
  setChildren(find("#watching"), rows);
}

/** @param {string[]} games the holes that the player has handed in */
function showReviews(games) {
  const links = games.map((game, at) =>
    holeLink(`/review/${game}/`, at + 1, gettext("Review hole {hole}", { hole: at + 1 })),
  );
  find("#reviews").hidden = links.length === 0;
  setChildren(find("#reviews .actions"), links);
}
