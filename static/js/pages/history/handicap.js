/** One ruleset's handicap, its trend and the habits behind it. */

/**
 * @import { Rules } from "../../lib/format.js"
 * @import { Form, Habit, Opponent } from "./types.js"
 */
import { find, findAll, make, setChildren, setText } from "../../lib/dom.js";
import { NOTHING, number } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { gameName, localDay, tenths } from "./words.js";

/** The chart spans at least this many strokes, so that a wobble does not look like a slump. */
const SCALE_STEP = 5;

/** @type {Record<string, string>} */
const LESSONS = {
  drew_early: "when-to-draw",
  spent_needed: "aces-and-kings",
  wrong_twin: "equal-ranks",
  short_run: "turn-back",
  left_hard_card: "aces-and-kings",
  left_tall_column: "equal-ranks",
  few_openings: "look-ahead",
};

/** @type {(form: Form, rules: Rules) => void} */
export function showForm(form, rules) {
  const { handicap, grading, habits } = form;
  setText(find("#handicap"), handicap === null ? NOTHING : tenths(handicap));
  setText(
    find("#handicap-meaning"),
    handicap === null && !grading
      ? gettext("Play a new deal under these rules to get one.")
      : gettext("The strokes that you give away to the coach over nine holes. Lower is better."),
  );
  setText(find("#handicap-basis"), basis(form));
  showScale(form, rules);
  showTrend(form.trend);
  find("#habits-part").hidden = habits.length === 0;
  const open = findAll("#habits [open]").map((each) => each.dataset.habit);
  const items = habits.map(habitItem);
  for (const item of items) item.toggleAttribute("open", open.includes(item.dataset.habit));
  setChildren(find("#habits"), items);
}

/** @type {(form: Form, rules: Rules) => void} */
function showScale({ plays_like, next }, rules) {
  /** @type {(opponent: Opponent) => Record<string, string>} */
  const facts = ({ name, handicap }) => ({ name, handicap: number(handicap[rules]) });
  /** @type {(opponent: Opponent, words: string) => HTMLElement} */
  const row = ({ picture }, words) =>
    make("li", {}, make("img", { src: picture, alt: "", width: "36", height: "36" }), words);
  const rows = [
    plays_like && row(plays_like, gettext("You play like {name} ({handicap})", facts(plays_like))),
    next && row(next, gettext("Next: {name} ({handicap})", facts(next))),
  ];
  setChildren(
    find("#scale"),
    rows.filter((each) => each !== null),
  );
  find("#scale").hidden = !plays_like;
}

/** @param {Form} form */
function basis({ handicap, playing_handicap, provisional, grading }) {
  if (grading) {
    return ngettext(
      "The coach is grading: {count} game to go.",
      "The coach is grading: {count} games to go.",
      grading,
    );
  }
  if (handicap === null) return "";
  if (provisional) return gettext("Provisional until 10 whole games have counted.");
  if (playing_handicap === null || playing_handicap >= handicap) return "";
  return gettext("Strokes given rise slowly, so for now yours go by {handicap}.", {
    handicap: tenths(playing_handicap),
  });
}

/** @param {Form["trend"]} all oldest first. The caption needs a date for the first one shown. */
function showTrend(all) {
  const first = all.findIndex((point) => point.dated);
  const trend = first < 0 ? [] : all.slice(first);
  find("#trend").hidden = trend.length < 2;
  if (trend.length < 2) return;
  const values = trend.map((point) => point.handicap);
  const low = Math.floor(Math.min(...values) / SCALE_STEP) * SCALE_STEP;
  const high = Math.max(Math.ceil(Math.max(...values) / SCALE_STEP) * SCALE_STEP, low + SCALE_STEP);
  const points = values.map(
    (value, at) => `${(100 * at) / (values.length - 1)},${(100 * (high - value)) / (high - low)}`,
  );
  find("#trend-line").setAttribute("points", points.join(" "));
  setChildren(
    find("#trend-scale"),
    [high, low].map((value) => make("span", {}, number(value))),
  );

  const change = values[values.length - 1] - values[0];
  const then = { earlier: tenths(values[0]), date: localDay(trend[0].ended_ms) };
  let words = gettext("The same as on {date}.", then);
  if (change < 0) words = gettext("Down from {earlier} on {date}.", then);
  if (change > 0) words = gettext("Up from {earlier} on {date}.", then);
  setText(find("#trend-words"), words);
}

/** @param {Habit} habit */
function habitItem({ habit, name, tip, strokes, times, examples }) {
  const cost = ngettext(
    "Seen {count} time. It adds {strokes} to your handicap.",
    "Seen {count} times. It adds {strokes} to your handicap.",
    times,
    { strokes: tenths(strokes) },
  );
  const links = examples.map(({ move, ...source }) => {
    const href = `/review/${source.game}/?finish=unaided&move=${move}`;
    const words = gettext("{game}, move {move}", { game: gameName(source), move });
    return make("li", {}, make("a", { href }, words));
  });
  /** @type {(href: string, label: string) => HTMLElement} */
  const button = (href, label) =>
    make(
      "a",
      { class: "button", href },
      label,
      make("span", { class: "visually-hidden" }, ` ${name}`),
    );
  return make(
    "details",
    { "data-habit": habit },
    make("summary", {}, name, " ", make("span", { class: "muted small" }, cost)),
    make("p", {}, tip),
    links.length
      ? make(
          "ul",
          { class: "examples", "aria-label": gettext("Examples from your games") },
          ...links,
        )
      : make(
          "p",
          { class: "examples muted small" },
          gettext("Examples from a daily appear once the day has ended everywhere."),
        ),
    make(
      "div",
      { class: "actions" },
      button(`/puzzles/?habit=${habit}`, gettext("Puzzles")),
      button(`/learn/#${LESSONS[habit] ?? ""}`, gettext("Lesson")),
    ),
  );
}
