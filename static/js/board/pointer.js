/** Taps and drags, by mouse, pen or any number of fingers. */

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { columnButtons, stock, wastePile } from "./layout.js";
import { land, sendHome } from "./motion.js";
import { say } from "./notice.js";
import { catchUp } from "./view.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {button: HTMLElement, card: HTMLElement | null, time: number, isDrag: boolean}} Press
 * @typedef {Point & {button: HTMLElement | null, time: number}} Tap On a panel, it has no button.
 * @typedef {object} Handlers
 * @property {(column: number) => boolean} playColumn Whether a card was played.
 * @property {(card: string) => void} playCovered
 * @property {() => void} draw
 */

/** A finger that slips less than this was tapping. */
const SLIP_PX = 10;
/** So was one that slipped a little further in a hurry. */
const HURRIED = { px: 30, ms: 200 };
/** Two taps this close on one pile are a finger's bounce. Five deliberate taps a second are not. */
const BOUNCE_MS = 140;
/** A tap this soon after a panel came or went was aimed at what was there before. */
const REACTION_MS = 250;
const SAME_SPOT_PX = 18;
/** How long after a press the browser may still report it as a click. */
const ECHO_MS = 700;

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * A drag counts if it heads for the waste, or ends on it: nobody should have to carry a card all
 * the way. Straight down counts too where the waste is below, since thumbs do not aim.
 * @type {(from: Point, to: Point) => boolean}
 */
function isTowardsWaste(from, to) {
  const target = centre(wastePile);
  const enough = Math.min(40, distance(from, target) / 3);
  const isBelow =
    wastePile.getBoundingClientRect().top > find(".columns").getBoundingClientRect().bottom - 1;
  const gained = distance(from, target) - distance(to, target);
  const fell = isBelow && to.y - from.y > Math.max(40, Math.abs(to.x - from.x));
  return gained > enough || fell;
}

/** @param {Press | undefined} press Its card goes back, unless it is already on its way somewhere. */
function letGo(press) {
  if (press?.card?.matches(".is-dragged")) sendHome(press.card, false);
}

/** @param {HTMLElement | null} card What the ignored half of a double click or tap fell on. */
function showIgnored(card) {
  catchUp();
  if (card) sendHome(card, true);
  // A lesson's reason why the first half was a mistake matters more.
  if (find(".notice-line").dataset.tone !== "refusal") {
    say(gettext("A double click or tap counts once."));
  }
}

/** @param {Handlers} handlers */
export function listenToPointers({ playColumn, playCovered, draw }) {
  const field = find(".cards");
  /** @type {Map<number, Press>} */
  const presses = new Map();
  /** @type {Tap | null} The last tap, unless it was refused. */
  let lastTap = null;
  let lastRelease = -Infinity;
  let isMouse = false;
  let clickCount = 0;
  addEventListener("pointerdown", ({ pointerType }) => (isMouse = pointerType === "mouse"), true);
  // Pointer events do not carry the system's count, which follows the player's own setting.
  addEventListener("mousedown", ({ detail }) => (clickCount = detail), true);

  /** @param {HTMLElement} button */
  function activate(button) {
    if (button !== stock) return playColumn(columnButtons.indexOf(button));
    draw();
    return true;
  }

  /** @param {Tap} tap */
  function isSecondHalf(tap) {
    if (!lastTap) return false;
    if (isMouse) return clickCount === 2;
    const isSameTarget = tap.button === lastTap.button;
    if (!isSameTarget && tap.button && lastTap.button) return false;
    const limit = isSameTarget ? BOUNCE_MS : REACTION_MS;
    return tap.time - lastTap.time < limit && distance(tap, lastTap) < SAME_SPOT_PX;
  }

  /** @type {(press: Press, event: PointerEvent) => void} */
  function tapPile(press, { timeStamp: time }) {
    const tap = { ...press, time };
    if (isSecondHalf(tap)) showIgnored(press.card);
    else lastTap = activate(press.button) ? tap : null;
  }

  // Panels come and go under the finger. The second half of a double tap must neither press the
  // New deal that the last card brought up, nor play the card that New deal put there.
  addEventListener(
    "click",
    (event) => {
      const { x, y, timeStamp: time, target, detail } = event;
      if (!detail || !(target instanceof Element) || !target.closest(".panel, dialog")) return;
      const tap = { x, y, time, button: null };
      if (lastTap?.button && isSecondHalf(tap)) {
        event.preventDefault();
        event.stopPropagation();
        showIgnored(null);
      } else lastTap = tap;
    },
    true,
  );

  /** @param {Event} event */
  const buttonOf = ({ target }) => (target instanceof Element ? target.closest("button") : null);

  field.addEventListener("pointerdown", (event) => {
    const button = buttonOf(event);
    if (!button || event.button !== 0) return;
    const card =
      button === stock ? null : /** @type {HTMLElement | null} */ (button.firstElementChild);
    const { x, y, timeStamp: time } = event;
    cancel(event.pointerId);
    presses.set(event.pointerId, { x, y, time, button, card, isDrag: false });
    // A pointer made up by a script or a screen reader cannot be captured.
    if (event.isTrusted && event.pointerId >= 0) button.setPointerCapture(event.pointerId);
  });

  addEventListener("pointermove", (event) => {
    // A release can be lost, to a context menu or another window.
    if (event.pointerType !== "touch" && !(event.buttons & 1)) cancel(event.pointerId);
    const press = presses.get(event.pointerId);
    if (!press?.card || !press.button.contains(press.card)) return;
    if (!press.isDrag) {
      if (distance(press, event) < SLIP_PX) return;
      press.isDrag = true;
      land(press.card);
      press.card.classList.add("is-dragged");
    }
    press.card.style.transform = `translate(${event.x - press.x}px, ${event.y - press.y}px)`;
  });

  // On release and not on click, which browsers withhold when two thumbs overlap.
  field.addEventListener("pointerup", (event) => {
    if (buttonOf(event)) lastRelease = event.timeStamp;
    const press = presses.get(event.pointerId);
    if (!press) return;
    presses.delete(event.pointerId);
    const { card, button, isDrag } = press;
    const isUnder = () => button.contains(document.elementFromPoint(event.x, event.y));
    const slip = event.timeStamp - press.time < HURRIED.ms ? HURRIED.px : SLIP_PX;
    if (distance(press, event) < slip || (!isDrag && isUnder())) tapPile(press, event);
    else if (button === stock || (card && button.contains(card))) {
      if (isTowardsWaste(press, event)) activate(button);
    }
    letGo(press);
  });

  /** @param {number} pointerId */
  function cancel(pointerId) {
    letGo(presses.get(pointerId));
    presses.delete(pointerId);
  }
  const cancelAll = () => [...presses.keys()].forEach(cancel);
  field.addEventListener("pointercancel", (event) => cancel(event.pointerId));
  addEventListener("blur", cancelAll);
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") cancelAll();
    lastRelease = -Infinity;
  });

  // A finger's long press and the keyboard's menu key bring this event too.
  field.parentElement?.addEventListener("contextmenu", (event) => {
    const isOnText = event.target instanceof Element && event.target.closest(".panel, a");
    if (!isMouse || event.button !== 2 || isOnText) return;
    event.preventDefault();
    if (presses.size) cancelAll();
    else draw();
  });

  // The click that follows a tap could land on a panel that the tap has just opened.
  field.addEventListener("touchend", (event) => {
    if (event.cancelable && event.timeStamp - lastRelease < 50) event.preventDefault();
  });

  // Clicks that no press explains come from the keyboard and from assistive technology.
  field.addEventListener("click", (event) => {
    const button = buttonOf(event);
    const buried =
      event.target instanceof Element && event.target.closest(".column-buried [data-card]");
    if (buried) playCovered(buried.getAttribute("data-card") ?? "");
    else if (button && event.timeStamp - lastRelease > ECHO_MS) activate(button);
  });
}
