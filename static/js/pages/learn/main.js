/** The lessons page. A wrong move is made and explained, so that the player sees where it leads. */

/** @import { Position } from "../../engine/position.js" */
import { announceOnArrival, focusCards } from "../../board/keys.js";
import { columnButtons, markHint, stock, wastePile } from "../../board/layout.js";
import { LocalTable } from "../../board/local-table.js";
import { announce, say, show } from "../../board/notice.js";
import { changeSettings, settings } from "../../board/settings.js";
import { catchUp } from "../../board/view.js";
import { wayForward } from "../../board/words.js";
import { DRAW, rewind } from "../../engine/position.js";
import { cardName } from "../../lib/cards.js";
import { find, make, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { load, save } from "../../lib/storage.js";
import { LESSONS } from "./lessons.js";
import { firstMistake, opening, rightSteps } from "./marking.js";

const DONE_KEY = "golf.lessons";
const FORMAT = 1;

const cards = find(".cards");
const heading = find("#lesson-title");
const hintButton = find(".lesson-hint");
const retryButton = find(".lesson-retry");
const panel = find(".lesson-end");
const onward = find(".lesson-onward");
const links = LESSONS.map(({ id, title }, at) =>
  make("a", { href: `#${id}`, title }, String(at + 1)),
);

let index = 0;
const table = new LocalTable({
  onStep: showProgress,
  onKey(name) {
    if (name === "hint") help();
    if (name === "mute") switchSound();
  },
});

/** @type {(at: number, isDone: boolean) => string} */
function linkLabel(at, isDone) {
  const values = { number: at + 1, title: LESSONS[at].title };
  if (isDone) return gettext("Lesson {number}: {title}, done", values);
  return gettext("Lesson {number}: {title}", values);
}

/** The ids of the lessons that this device has finished. */
const done = new Set();

/** Tick the finished lessons, including any that another tab has stored. */
function showDone() {
  for (const id of [load(DONE_KEY, FORMAT)?.done ?? []].flat()) done.add(id);
  LESSONS.forEach(({ id }, at) => {
    links[at].classList.toggle("is-done", done.has(id));
    links[at].setAttribute("aria-label", linkLabel(at, done.has(id)));
  });
}

/** @param {number} at */
function openLesson(at) {
  catchUp();
  index = at;
  const lesson = LESSONS[at];
  setText(heading, lesson.title);
  setText(find("#lesson-aim"), lesson.aim);
  for (const link of links)
    link.setAttribute("aria-current", link === links[at] ? "step" : "false");
  // A screen reader then says the lesson's title and aim, which describe the cards.
  cards.focus({ preventScroll: true });
  stock.toggleAttribute("data-unused", lesson.stock.length === 0);
  const position = opening(lesson);
  table.deal(position);
  showProgress(position);
}

/** @param {Position} position */
function showProgress(position) {
  const mistake = firstMistake(LESSONS[index], position);
  const isWon = position.status === "won";
  const focused = document.activeElement;
  retryButton.hidden = !mistake;
  hintButton.hidden = isWon || !!mistake;
  panel.hidden = !isWon;
  // Not to the right column, which would give the answer away.
  if (focused?.closest("[hidden]")) focusCards();

  if (isWon) finishLesson();
  else if (mistake) {
    show(mistake.reason, "refusal");
    if (position.moves === mistake.moves + 1) announce(mistake.reason);
    if (position.status === "stuck") retryButton.focus();
  } else if (rightButton(position) === stock) {
    show(wayForward(position));
    markHint(stock);
  } else if (index === 0 && position.moves === 0) help();
}

/** @param {Position} position */
function rightButton(position) {
  const [step] = rightSteps(LESSONS[index], position);
  return step === DRAW ? stock : columnButtons[Number(step)];
}

/** Go back to before a mistake, or else point at the right move. */
function help() {
  catchUp();
  const { position } = table;
  if (!position || position.status === "won") return;
  const mistake = firstMistake(LESSONS[index], position);
  if (mistake) {
    table.step(rewind(mistake.moves));
    return;
  }
  const button = rightButton(position);
  const card = position.columns[columnButtons.indexOf(button)]?.at(-1);
  markHint(button);
  say(card ? gettext("Play this card: {card}.", { card: cardName(card) }) : wayForward(position));
}

function switchSound() {
  changeSettings({ sound: !settings.sound });
  say(settings.sound ? gettext("Sound on.") : gettext("Sound off."));
}

function finishLesson() {
  const next = LESSONS[index + 1];
  done.add(LESSONS[index].id);
  showDone();
  save(DONE_KEY, { format: FORMAT, done: [...done] });
  setText(find("h2", panel), next ? gettext("Cleared") : gettext("You are ready"));
  setText(find("p", panel), LESSONS[index].summary);
  setText(onward, next ? gettext("Next lesson") : gettext("Play a game"));
  onward.setAttribute("href", next ? `#${next.id}` : "/");
  onward.focus();
  if (!next) changeSettings({ hasLearned: true });
}

const linkedLesson = () => LESSONS.findIndex(({ id }) => location.hash === `#${id}`);

find(".lesson-list").append(...links.map((link) => make("li", {}, link)));
for (const [pile, name] of /** @type {const} */ ([
  [wastePile.parentElement, gettext("Waste")],
  [stock, gettext("Stock")],
])) {
  pile?.append(make("span", { class: "pile-name", "aria-hidden": "true" }, name));
}
cards.setAttribute("aria-describedby", "lesson-title lesson-aim cards-help");
hintButton.onclick = help;
retryButton.onclick = help;
for (const link of links) {
  link.addEventListener("click", () => link.hash === location.hash && openLesson(index));
}
addEventListener("hashchange", () => {
  // The skip link has a fragment too.
  if (location.hash && linkedLesson() < 0) return;
  openLesson(Math.max(0, linkedLesson()));
});
showDone();
openLesson(Math.max(0, linkedLesson()));
announceOnArrival(`${LESSONS[index].title}. ${LESSONS[index].aim}`);
