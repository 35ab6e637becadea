/** The keyboard: single-key shortcuts, and arrows to walk over the cards. */

import { afterFrame, find, findAll, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { columnButtons, stock } from "./layout.js";
import { announce } from "./notice.js";
import { settings } from "./settings.js";
import { shortcutKey, standardAction } from "./shortcut-key.js";

/** @type {Record<string, string>} */
const SHORTCUTS = {
  " ": "draw",
  u: "undo",
  r: "redo",
  h: "hint",
  w: "winnable",
  n: "deal",
  m: "mute",
  p: "position",
  b: "pause",
  "?": "help",
};
const MAY_REPEAT = ["undo", "redo"];
const SHORTCUTS_HELP = gettext(
  "Press a column’s number to play its card, Space to draw, U to undo and P to hear the position.",
);
const ARROWS_HELP = gettext("Left and right choose, up and down read a column, and Enter plays.");
const ARRIVAL_MS = 500;
const stops = [...columnButtons, stock];
const field = find(".cards");

/** The cards as a whole, where Space draws and a stray Enter does nothing. */
export function focusCards() {
  if (!field.contains(document.activeElement)) field.focus({ preventScroll: true });
}

/**
 * Orca drops what is announced while a page loads, and may not describe what has the focus then.
 * @param {string} text Not said if the player begins first.
 */
export function announceOnArrival(text) {
  let hasBegun = false;
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(type, () => (hasBegun = true), { once: true });
  }
  const wait = () => setTimeout(() => hasBegun || announce(text), ARRIVAL_MS);
  addEventListener("load", () => afterFrame(wait));
}

setText(find("#cards-help"), ARROWS_HELP);
// Until the focus is in a toolbar, a screen reader keeps the digits and letters for itself. This
// cannot wait for the game: once the page has loaded, Orca starts reading it from the top.
if (document.activeElement === document.body) focusCards();
announceOnArrival(settings.shortcuts ? SHORTCUTS_HELP : ARROWS_HELP);

/**
 * @param {(name: string) => void} perform
 * @param {(column: number) => void} playColumn
 */
export function listenToKeys(perform, playColumn) {
  /** Space presses a button that the keyboard reached, but not one left focused by a click. */
  let isPointerFocus = false;
  let isSpaceOurs = false;
  addEventListener("pointerdown", (event) => (isPointerFocus = event.pointerType !== ""), true);

  addEventListener("keydown", (event) => {
    if (event.key === "Tab") isPointerFocus = false;
    const { target } = event;
    if (!(target instanceof HTMLElement)) return;
    if (target.closest("input, textarea, select") || document.querySelector("dialog[open]")) return;
    const isOnCards = stops.includes(target);
    const key = shortcutKey(event);

    const standard = standardAction(event);
    if (standard) {
      event.preventDefault();
      if (!event.repeat || MAY_REPEAT.includes(standard)) perform(standard);
      return;
    }
    const isChord = (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isChord || event.metaKey) return;

    if (key.startsWith("arrow")) {
      // Elsewhere, up and down still scroll a zoomed page, and the strip of players scrolls itself.
      const isAcross = key === "arrowleft" || key === "arrowright";
      if (!isOnCards && (!isAcross || target.closest(".strip"))) return;
      event.preventDefault();
      if (isAcross) walk(target, key === "arrowright" ? 1 : -1);
      else readColumn(target, key === "arrowup" ? 1 : -1);
      return;
    }
    if (key === "enter" && event.repeat) event.preventDefault();
    if (key === " ") isSpaceOurs = false;
    if (!settings.shortcuts) return;
    if (key === " " && target.closest("button") && !isOnCards && !isPointerFocus) return;

    const name = SHORTCUTS[key];
    if (!name && !/^[1-7]$/.test(key)) return;
    event.preventDefault();
    isSpaceOurs ||= key === " ";
    if (event.repeat && !MAY_REPEAT.includes(name ?? "")) return;
    // Once play goes on, Space must draw, and not press the control that was last used.
    if (target.closest(".controls, .sidebar, .notice")) focusCards();
    if (name) perform(name);
    else playColumn(Number(key) - 1);
  });

  // Firefox presses the focused button when Space comes up, whatever became of it going down.
  addEventListener("keyup", (event) => {
    if (event.key !== " " || !isSpaceOurs) return;
    isSpaceOurs = false;
    event.preventDefault();
  });
  for (const type of ["focusout", "click"]) addEventListener(type, stopReading);
}

/** @type {(from: HTMLElement, step: number) => void} */
function walk(from, step) {
  const at = stops.indexOf(from);
  stops.at(at < 0 ? Math.min(step, 0) : (at + step) % stops.length)?.focus();
}

/**
 * Read a column card by card, from the exposed one up to the deepest.
 * @type {(button: Element, step: number) => void}
 */
function readColumn(button, step) {
  const column = button.closest(".column");
  const cards = column ? findAll(".card", column).reverse() : [];
  const from = Math.max(
    0,
    cards.findIndex((card) => card.matches(".is-read")),
  );
  const depth = Math.max(0, Math.min(cards.length - 1, from + step));
  const card = cards[depth];
  stopReading();
  if (!card) return;
  if (depth) card.classList.add("is-read");
  const values = { card: card.getAttribute("aria-label") ?? "", depth };
  announce(depth ? gettext("{card}, under {depth}.", values) : gettext("{card}, exposed.", values));
}

export function stopReading() {
  document.querySelector(".is-read")?.classList.remove("is-read");
}
