/** Taps and drags, by mouse, pen or any number of fingers. */

import { find } from "../lib/dom.js";
import { columnButtons, stock, wastePile } from "./layout.js";
import { land, sendHome } from "./motion.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {button: HTMLElement, card: HTMLElement | null, time: number, isDrag: boolean}} Press
 * @typedef {object} Handlers
 * @property {(column: number) => boolean} playColumn Whether a card was played.
 * @property {(card: string) => void} playCovered
 * @property {() => void} draw
 */

/** A finger that slips less than this was tapping. */
const SLIP_PX = 10;
/** So was one that slipped a little further in a hurry. */
const HURRIED = { px: 30, ms: 200 };
const DOUBLE_TAP_MS = 250;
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

/** @param {Handlers} handlers */
export function listenToPointers({ playColumn, playCovered, draw }) {
  const field = find(".cards");
  /** @type {Map<number, Press>} */
  const presses = new Map();
  /** @type {Point & {time: number, button: HTMLElement | null}} No button if it was not on a card. */
  let lastTap = { x: 0, y: 0, time: -Infinity, button: null };
  let lastRelease = -Infinity;

  /** @param {HTMLElement} button */
  function activate(button) {
    if (button !== stock) return playColumn(columnButtons.indexOf(button));
    draw();
    return true;
  }

  /** @type {(spot: Point, time: number) => boolean} */
  const isDoubleTap = (spot, time) =>
    time - lastTap.time < DOUBLE_TAP_MS && distance(spot, lastTap) < SAME_SPOT_PX;

  /** @type {(press: Press, event: PointerEvent) => void} */
  function tap(press, { timeStamp }) {
    const isOtherPile = lastTap.button && lastTap.button !== press.button;
    if (!isOtherPile && isDoubleTap(press, timeStamp)) return;
    if (activate(press.button)) lastTap = { ...press, time: timeStamp };
  }

  // Panels come and go under the finger. The second half of a double tap must neither press the
  // New deal that the last card brought up, nor play the card that New deal put there.
  addEventListener(
    "click",
    (event) => {
      const { x, y, timeStamp: time, target, detail } = event;
      if (!detail || !(target instanceof Element) || !target.closest(".panel, dialog")) return;
      if (lastTap.button && isDoubleTap(event, time)) {
        event.preventDefault();
        event.stopPropagation();
      } else lastTap = { x, y, time, button: null };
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
    presses.set(event.pointerId, { x, y, time, button, card, isDrag: false });
    // A pointer made up by a script or a screen reader cannot be captured.
    if (event.isTrusted && event.pointerId >= 0) button.setPointerCapture(event.pointerId);
  });

  field.addEventListener("pointermove", (event) => {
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
    if (distance(press, event) < slip || (!isDrag && isUnder())) tap(press, event);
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
