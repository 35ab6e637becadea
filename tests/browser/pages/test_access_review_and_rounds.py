"""The review and the pages of a round, in both themes on the smallest phone."""

import pytest
from playwright.sync_api import expect

from game.features.rounds.model import MOST_PLAYERS
from tests.browser.pages import test_access
from tests.browser.pages.games import finish_daily, finish_deal, named, play_round
from tests.browser.pages.reviews import await_review
from tests.browser.pages.scorecards import join
from tests.support.client import Player

visit, check = test_access.visit, test_access.check

DESKTOP = {"width": 1366, "height": 768}
SPILLING_CELLS = """[...document.querySelectorAll("#scorecard :is(th, td):not(.ahead)")]
    .filter((cell) => cell.scrollWidth > cell.clientWidth + 1).map((cell) => cell.outerHTML)"""


def test_a_review(site, visit, check):
    player = Player(site)
    page = visit(player, f"/review/{finish_deal(player, '906')['game']}/")
    await_review(page)
    page.get_by_text("Your moves as a table").click()
    page.get_by_role("button", name="Show me").first.click()
    check(page)
    page.set_viewport_size(DESKTOP)
    page.get_by_role("radio", name="Best").check()
    check(page)
    page.goto("/review/nothing/")
    expect(page.locator("#refused")).to_be_visible()
    check(page)


def test_the_warning_and_a_sealed_review(course, visit, check):
    player = Player(course)
    page = visit(player, f"/review/{finish_daily(player)['game']}/")
    expect(page.locator("#warning")).to_be_visible()
    check(page)
    page.get_by_role("button", name="Show the review").click()
    await_review(page)
    check(page)


def test_a_round_from_the_first_page_to_the_rematch(site, visit, check):
    host, guest = named(site, "W" * 20), Player(site)
    code = play_round(host, holes=3, hand_in=3)
    page = visit(host, "/round/")
    expect(page.locator("#rounds li")).to_have_count(1)
    check(page)

    join(Player(site), code, hand_in=1)
    page = visit(guest, f"/round/{code}/")
    check(page)
    join(guest, code, hand_in=3)
    with host.socket() as socket:
        socket.do("rematch", round=code)
    page.reload()
    page.get_by_role("button", name="Share result").click()
    expect(page.get_by_role("textbox", name="Text to share")).to_be_visible()
    check(page)
    assert page.evaluate(SPILLING_CELLS) == []


@pytest.fixture(scope="module", params=[9, 18])
def crowded_round(request, site):
    host = named(site, "W" * 20)
    code = play_round(host, holes=request.param, hand_in=request.param - 1)
    for seat in range(1, MOST_PLAYERS):
        join(Player(site), code, hand_in=int(seat < 3))
    return host, f"/round/{code}/"


def test_a_long_round_of_sixteen_fits_at_every_width(crowded_round, visit, check):
    page = visit(*crowded_round)
    expect(page.locator("#scorecard .presence")).to_have_count(MOST_PLAYERS - 1)
    check(page)
    for width in (320, 390, 600, 700, 800, 1024, 1080, 1366):
        page.set_viewport_size({"width": width, "height": 768})
        assert page.evaluate(SPILLING_CELLS) == [], width
        assert page.evaluate(test_access.SIDEWAYS) == 0, width
    check(page)
