"""The puzzles page, with each answer worked out from what the page was sent."""

from playwright.sync_api import expect

from game.engine.position import Position, Status
from game.engine.rules import Rules
from game.features.puzzles.model import RETURN_AFTER
from game.solver.answers import Goal
from game.solver.exact import ExactSearch
from tests.browser.board import CALM
from tests.browser.pages import test_access
from tests.browser.pages.reviews import press
from tests.support.client import PATIENCE_SECONDS, Player

check = test_access.check

RUN_NUMBERS = """() => Object.fromEntries([...document.querySelectorAll("[data-run]")]
    .map((card) => [card.dataset.card, getComputedStyle(card, "::after").content]))"""


class Puzzles:
    def __init__(self, browse, site, habit=None):
        self.player, self.choice = Player(site), {"habit": habit}
        path = f"/puzzles/?habit={habit}" if habit else "/puzzles/"
        self.page = browse(self.player, path, viewport=test_access.SMALL_PHONE, **CALM)
        self.heading = self.page.locator("#heading")
        self.read()

    def read(self):
        expect(self.page.locator("#undo")).to_be_visible(timeout=PATIENCE_SECONDS * 1000)
        sent = self.player.post("/api/puzzles/next/", self.choice).json()["puzzle"]
        columns = tuple(map(tuple, sent["columns"]))
        self.position = Position(Rules(sent["rules"]), columns, sent["waste"], (*sent["unseen"],))
        search = ExactSearch(self.position.sight)
        runs = search.runs_after()
        values = search.values(list(runs), Goal(sent["goal"]))
        self.best, self.worst = (runs[pick(values, key=values.get)] for pick in (max, min))

    def answer(self, run):
        end = self.position
        for card in run:
            end = end.after(card)
        press(self.page, self.position, *run, *["draw"][: end.status is Status.PLAYING])

    def go_on(self):
        self.page.get_by_role("button", name="Next puzzle").click()
        self.read()


def test_a_miss_is_explained_and_comes_back_after_harder_ones(browse, site):
    puzzles = Puzzles(browse, site)
    page, missed = puzzles.page, puzzles.position
    puzzles.answer(puzzles.worst)
    expect(puzzles.heading).to_have_text("There was a better run")
    expect(page.locator("#words .advised .run-card")).to_have_count(len(puzzles.best))
    expect(page.locator("#words .run")).to_contain_text(["Best", "You"])
    expect(page.locator("#words")).to_contain_text("In the stock, in any order")
    expect(page.locator("#next")).to_be_focused()

    for _ in range(RETURN_AFTER):
        puzzles.go_on()
        assert puzzles.position != missed
        puzzles.answer(puzzles.best)
        expect(puzzles.heading).to_have_text("That is the best run")
        numbers = {card: f'"{at}"' for at, card in enumerate(puzzles.best, 1)}
        assert page.evaluate(RUN_NUMBERS) == (numbers if len(numbers) > 1 else {})
    expect(page.locator("#facts")).to_have_text("Classic · Level 2 · 4 solved")

    puzzles.go_on()
    expect(puzzles.heading).to_have_text("One you missed before")
    assert puzzles.position == missed


def test_a_habits_puzzle_suits_the_smallest_phone_and_survives_a_lost_reply(browse, site, check):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    puzzles = Puzzles(browse, site, "drew_early")
    page = puzzles.page
    expect(page.locator("#habit")).to_contain_text("Drawing too early")
    check(page)
    for fail in (lambda route: route.abort(), lose_the_reply):
        page.route("**/answer/", fail, times=1)
        with page.expect_event("requestfailed"):
            puzzles.answer(puzzles.best)
        expect(page.locator(".notice-line")).to_contain_text("out of reach")
        expect(page.locator('[data-stat="stock"]')).to_have_text(str(len(puzzles.position.stock)))
    puzzles.answer(puzzles.best)
    expect(puzzles.heading).to_have_text("That is the best run")
    expect(page.locator("#facts")).to_contain_text("1 solved")
    expect(page.get_by_role("button", name="Next puzzle")).to_be_in_viewport(ratio=1)
    check(page)
