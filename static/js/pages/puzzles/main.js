/** The puzzles page. The player plays a run and ends it with a draw; the server marks it. */

import { LocalTable } from "../../board/local-table.js";
import { say, show } from "../../board/notice.js";
import { catchUp } from "../../board/view.js";
import { arranged, DRAW, playableColumns } from "../../engine/position.js";
import { find, make, setText } from "../../lib/dom.js";
import { RULES_NAMES } from "../../lib/format.js";
import { gettext, ngettext, pgettext } from "../../lib/i18n.js";
import { Outage, post, Refusal } from "../../net/api.js";
import { percent } from "../review/chances.js";
import { runElement } from "../review/words.js";
import { offer, pointAt, shuffled, stockText, tell } from "./panel.js";

/**
 * @import { Position } from "../../engine/position.js"
 * @import { Rules } from "../../engine/rules.js"
 *
 * @typedef {object} Puzzle As in game/features/puzzles/views.py, like the next three.
 * @property {string} id
 * @property {Rules} rules
 * @property {string[][]} columns
 * @property {string} waste
 * @property {string[]} unseen
 * @property {"win" | "fewest_cards"} goal
 * @property {"generated" | "own" | "missed"} source
 *
 * @typedef {{run: string[], value: number}} RunValue
 * @typedef {{is_right: boolean, best: RunValue, other: RunValue, reason: string, named: string[]}} Marking
 * @typedef {{level: number, solved: number}} Progress
 */

const AIMS = {
  win: gettext("Play the run with the best chance of winning, then draw."),
  fewest_cards: gettext(
    "No win is left. Play the run that will leave the fewest cards, then draw.",
  ),
};
const TITLES = {
  generated: gettext("Find the best run"),
  own: gettext("From one of your games"),
  missed: gettext("One you missed before"),
};

const choice = { habit: find("#puzzle").dataset.habit || null };
const table = new LocalTable({ onStep, objection });
/** @type {Puzzle} */
let puzzle;
/** @type {"solving" | "marking" | "marked"} */
let stage = "marked";
/** @type {Promise<{puzzle: Puzzle, progress: Progress}> | null} */
let coming = null;

function objection() {
  if (stage === "solving") return null;
  return stage === "marking" ? gettext("One moment…") : gettext("This puzzle is done.");
}

/** @param {Position} position */
function onStep(position) {
  const made = position.line.slice(0, position.moves);
  if (stage !== "solving") return;
  if (made.endsWith(DRAW) || position.status !== "playing") {
    submit(/** @type {string[]} */ (position.pile.slice(1, 1 + made.replace(DRAW, "").length)));
  } else if (playableColumns(position).length === 0) {
    show(gettext("Draw to give your answer, or undo."), "prompt");
  }
}

function layOut() {
  catchUp();
  const position = arranged({ ...puzzle, stock: shuffled(puzzle.unseen) });
  table.deal(position);
  return position;
}

/** @param {Progress} progress */
function showProgress({ level, solved }) {
  const facts = [
    RULES_NAMES[puzzle.rules],
    gettext("Level {level}", { level }),
    ngettext("{count} solved", "{count} solved", solved),
  ];
  setText(find("#facts"), facts.join(" · "));
}

function fetchNext() {
  coming = post("/api/puzzles/next/", choice);
  coming.catch(() => {
    coming = null;
  });
  return coming;
}

async function showNext() {
  offer();
  try {
    const next = await (coming ?? fetchNext());
    [puzzle, stage, coming] = [next.puzzle, "solving", null];
    layOut();
    showProgress(next.progress);
    tell(TITLES[puzzle.source], [AIMS[puzzle.goal], stockText(puzzle.unseen)]);
    offer("undo");
    // If this fails, the next puzzle is made when it is asked for.
    post("/api/puzzles/prepare/", choice).catch(() => {});
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell(gettext("No puzzle just now"), [error.message]);
    offer("next");
  }
}

/** @param {string[]} run */
async function submit(run) {
  stage = "marking";
  try {
    const { marking, progress } = await post("/api/puzzles/answer/", { puzzle: puzzle.id, run });
    stage = "marked";
    fetchNext();
    showProgress(progress);
    showMarking(marking);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    stage = error instanceof Outage ? "solving" : "marked";
    layOut();
    say(error.message, "refusal");
    if (stage === "marked") offer("next");
  }
}

/** @param {Marking} marking */
function showMarking({ is_right, best, other, reason, named }) {
  const label = is_right ? pgettext("run", "Tempting") : pgettext("whose move", "You");
  const rows = [valued(pgettext("whose move", "Best"), best, true), valued(label, other, false)];
  pointAt(layOut(), best.run, named);
  tell(is_right ? gettext("That is the best run") : gettext("There was a better run"), [
    ...rows,
    reason,
    stockText(puzzle.unseen),
  ]);
  offer("next");
  find("#next").focus();
}

/** @type {(label: string, run: RunValue, isBest: boolean) => HTMLElement} */
function valued(label, { run, value }, isBest) {
  const text =
    puzzle.goal === "win"
      ? gettext("wins {chance}", { chance: percent(Math.round(value * 1e5) / 1e5) })
      : ngettext(
          "leaves {count} on average",
          "leaves {count} on average",
          Math.round(value * 10) / 10,
        );
  const row = runElement(label, run, isBest);
  row.append(make("small", {}, text));
  return row;
}

find("#undo").addEventListener("click", () => table.perform("undo"));
find("#next").addEventListener("click", showNext);
showNext();
