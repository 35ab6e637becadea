"""A player in a browser that Selenium drives. It finds cards by their public `data-` attributes."""

from itertools import cycle

from selenium.common import (
    JavascriptException,
    NoSuchFrameException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.support.client import PATIENCE_SECONDS
from tests.support.waiting import wait_until

FIND = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find((element) =>
  element.getClientRects().length && element.textContent.includes(text));"""
# Whether an element is at rest, with nothing over it.
IS_REACHABLE = """const [element] = arguments;
element.scrollIntoView({ block: "nearest", behavior: "instant" });
const centre = () => {
  const { x, y, width, height } = element.getClientRects()[0];
  return [x + width / 2, y + height / 2];
};
const before = String(centre());
return new Promise(requestAnimationFrame).then(() =>
  String(centre()) === before && element.contains(document.elementFromPoint(...centre())));"""
COLUMNS = """return Object.fromEntries([...document.querySelectorAll(".column")]
  .flatMap((column, at) => [...column.querySelectorAll("[data-card]")]
    .map((card) => [card.dataset.card, String(at + 1)])));"""
IS_STILL = """return !document.querySelector(".is-undealt")
  && document.getAnimations().every(({ playState, effect }) =>
    playState !== "running" || effect.getTiming().iterations === Infinity);"""
RECORD_EVENTS = """if (window.recordedEvents) return;
window.recordedEvents = [];
for (const type of ["pointerdown", "mousedown", "keydown", "blur", "error", "unhandledrejection"]) {
  addEventListener(type, ({ timeStamp, target, x, y, detail, key, message, reason }) =>
    recordedEvents.push(`${Math.round(timeStamp)} ms: ${type} on ${target.className} `
      + JSON.stringify({ x, y, detail, key, message, reason: reason?.stack })), true);
}"""
DESCRIBE = """return [
  `Page: ${location.href} (${document.readyState}, ${document.visibilityState})`,
  `Focus: ${document.hasFocus() && document.activeElement.cloneNode().outerHTML}`,
  `Text: ${document.body.innerText.replace(/\\s+/g, " ").slice(0, 2000)}`,
  ...(window.recordedEvents ?? []).slice(-12),
].join("\\n");"""
# What a look at the page raises if the page, or the element, is replaced during it.
REPLACED = (JavascriptException, NoSuchFrameException, StaleElementReferenceException)


class Visitor:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site
        # Two quick taps on one spot count as one, so taps go to the left and right in turn.
        self._tap_offsets = cycle((-12, 12))

    def go(self, path):
        self.driver.get(self.site.url + path)
        self.run(RECORD_EVENTS)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait(self, condition, what):
        """As `wait_until`, across changes of page. A timeout describes the page."""
        last_error = None

        def look():
            nonlocal last_error
            try:
                return condition()
            except REPLACED as error:
                last_error = error
                return None

        try:
            return wait_until(look, what, PATIENCE_SECONDS)
        except TimeoutError as error:
            error.add_note(f"Last error: {last_error}\n{self.run(DESCRIBE)}")
            raise

    def until(self, script):
        return self.wait(lambda: self.run(script), script)

    def sees(self, selector, text=""):
        """Waits for a displayed element that contains the text, and returns it."""
        return self.wait(lambda: self.run(FIND, selector, text), f"{text!r} in {selector}")

    def shows(self, stat, value):
        self.until(f"""return document.querySelector('[data-stat="{stat}"]')
          ?.textContent === "{value}";""")

    def sees_deal(self):
        self.sees(".column [data-card]")
        self.run(RECORD_EVENTS)
        self.until(IS_STILL)

    def keys_for(self, moves):
        columns = self.run(COLUMNS)
        return [" " if move == "draw" else columns[move] for move in moves]

    def key_in(self, *moves):
        """In one burst, with no wait between the keys."""
        ActionChains(self.driver).send_keys(*self.keys_for(moves)).perform()

    def key_in_sealed(self, *moves):
        """A sealed deal's drawn card must arrive before anything is played on it."""
        for move in moves:
            before = self.sees(".waste [data-card]").get_attribute("data-card")
            self.key_in(move)
            self.sees(f'.waste [data-card]:not([data-card="{before}"])')

    def click(self, text, selector="main :is(a, button, label)"):
        def is_clicked():
            if element := self._reachable(selector, text):
                element.click()
            return element

        self.wait(is_clicked, f"{text!r} in {selector} to be reachable")

    def tap(self, move):
        selector = '[data-action="draw"]' if move == "draw" else f'[data-card="{move}"]'
        target = self.wait(lambda: self._reachable(selector), f"{selector} to be reachable")
        # WebKitGTK's driver has no touches, and sends these as a mouse's.
        actions = ActionBuilder(self.driver, mouse=PointerInput("touch", "finger"), duration=0)
        actions.pointer_action.move_to(target, next(self._tap_offsets)).pointer_down().pointer_up()
        actions.perform()

    def _reachable(self, selector, text=""):
        element = self.run(FIND, selector, text)
        return element and self.run(IS_REACHABLE, element) and element

    def fetch(self, path):
        return self.run("return fetch(arguments[0]).then((response) => response.json())", path)
