"""A player in a browser that Selenium drives. It finds cards by their public `data-` attributes."""

from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.support.client import PATIENCE_SECONDS
from tests.support.waiting import wait_until

FIND = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find((element) =>
  element.getClientRects().length && element.textContent.includes(text));"""
COLUMNS = """return Object.fromEntries([...document.querySelectorAll(".column")]
  .flatMap((column, at) => [...column.querySelectorAll("[data-card]")]
    .map((card) => [card.dataset.card, String(at + 1)])));"""
IS_STILL = """return document.getAnimations().every(({ playState, effect }) =>
  playState !== "running" || effect.getTiming().iterations === Infinity);"""


class Visitor:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def go(self, path):
        self.driver.get(self.site.url + path)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, script):
        return wait_until(lambda: self.run(script), script)

    def sees(self, selector, text=""):
        """Waits for a displayed element that contains the text, and returns it."""
        return wait_until(lambda: self.run(FIND, selector, text), f"{text!r} in {selector}")

    def sees_solved(self, selector):
        """As `sees`, for what waits on the solver."""
        wait_until(lambda: self.run(FIND, selector, ""), selector, PATIENCE_SECONDS)

    def click(self, text):
        self.sees("main :is(a, button, label)", text).click()

    def shows(self, stat, value):
        self.until(f"""return document.querySelector('[data-stat="{stat}"]')
          ?.textContent === "{value}";""")

    def sees_deal(self):
        self.sees(".column [data-card]")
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

    def tap(self, move):
        target = self.sees('[data-action="draw"]' if move == "draw" else f'[data-card="{move}"]')
        # WebKitGTK's driver has no touches, and sends these as a mouse's.
        actions = ActionBuilder(self.driver, mouse=PointerInput("touch", "finger"), duration=0)
        # Five taps a second at most: two quicker ones on a pile would count as one.
        actions.pointer_action.move_to(target).pause(0.2).pointer_down().pointer_up()
        actions.perform()

    def fetch(self, path):
        return self.run("return fetch(arguments[0]).then((response) => response.json())", path)
