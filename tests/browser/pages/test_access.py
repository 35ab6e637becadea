"""Every page, and every state that adds something to it, in both themes on the smallest phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages.dailies import deal_around
from tests.browser.pages.games import finish_daily, finish_deal, play_round
from tests.support.client import Player

SMALL_PHONE = {"width": 320, "height": 568}
NO_WAY_TO_SHARE = "delete Navigator.prototype.share; delete Navigator.prototype.clipboard;"
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
OVERFLOWING_PANELS = """[...document.querySelectorAll(".panel")]
    .filter((panel) => panel.scrollWidth > panel.clientWidth).map((panel) => panel.innerText)"""
# Links within a sentence are exempt from the size of targets.
SMALL_TARGETS = """[...document
    .querySelectorAll("nav a, main :is(.button, summary, input, .day, th a)")]
    .map((target) => target.closest("label") ?? target)
    .map((target) => [target.outerHTML, target.getBoundingClientRect()])
    .filter(([, box]) => box.width && Math.min(box.width, box.height) < 43.9)"""


@pytest.fixture
def visit(browse):
    return lambda player, path: browse(player, path, script=NO_WAY_TO_SHARE, viewport=SMALL_PHONE)


@pytest.fixture
def check(axe):
    def check_page(page):
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            assert axe(page, colours_only=scheme == "dark") == []
        assert page.evaluate(SIDEWAYS) == 0
        assert page.evaluate(SMALL_TARGETS) == []

    return check_page


def test_pages_to_read(site, visit, check):
    page = visit(Player(site), "/healthz")
    for path in ("/how-to-play/", "/faq/", "/enter/", "/no-such-page/"):
        page.goto(path)
        page.locator("details").evaluate_all("all => all.forEach(fold => { fold.open = true })")
        check(page)


def test_keeping_progress_and_joining_two_players(site, visit, check):
    player = Player(site)
    player.post("/api/replay/", {"game": finish_deal(player)["game"]})
    page = visit(player, "/keep/")
    page.locator("details").evaluate_all("all => all.forEach(fold => { fold.open = true })")
    page.get_by_role("button", name="Make a recovery key").click()
    expect(page.get_by_role("button", name="Replace the key")).to_be_visible()
    page.get_by_role("button", name="Make a transfer link").click()
    expect(page.get_by_role("img", name="QR code")).to_have_count(2)
    expect(page.get_by_role("button", name="Withdraw")).to_be_visible()
    check(page)
    page.get_by_role("button", name="Sign out other devices").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    check(page)

    page.goto(Player(site).post("/api/transfer/").json()["url"])
    expect(page.locator("#holdings")).to_be_visible()
    check(page)
    page.get_by_role("button", name="keep them apart").click()
    expect(page.locator("#done")).to_be_visible()
    check(page)


def test_the_statistics_page_and_its_dialogs(course, visit, check):
    player = Player(course)
    page = visit(player, "/stats/")
    expect(page.get_by_text("No dailies yet")).to_be_visible()
    check(page)

    deal_around(course, course.noon.date())
    finish_daily(player)
    play_round(player, holes=1, hand_in=1)
    play_round(player, holes=3, hand_in=1)
    page.reload()
    page.get_by_text("The scores as a table").click()
    check(page)

    page.context.clear_cookies()
    page.reload()
    expect(page.locator("#shelved")).to_be_visible()
    check(page)
    for button in ("Remove from this browser", "Reset statistics", "Erase everything"):
        page.get_by_role("button", name=button).click()
        check(page)
        page.keyboard.press("Escape")


@pytest.mark.parametrize("locale", ["de", "es", "fr"])
def test_long_words_fit_the_statistics_and_the_history(site, browse, locale):
    player = Player(site)
    finish_daily(player)
    finish_daily(player, "relaxed")
    page = browse(player, "/stats/", viewport=SMALL_PHONE, locale=locale)
    expect(page.locator("#days-table")).to_be_visible()
    page.locator(".streaks").evaluate("row => row.innerHTML = row.innerHTML.replace(/\\d/g, 128)")
    assert page.evaluate(OVERFLOWING_PANELS) == []
    assert page.evaluate(SIDEWAYS) == 0

    page.goto("/history/")
    expect(page.locator("#filters")).to_be_visible()
    tops = page.locator("#filters label").evaluate_all("all => all.map(each => each.offsetTop)")
    assert len(set(tops)) == 2
    assert page.evaluate(OVERFLOWING_PANELS) == []


def test_the_history_and_replays(site, visit, check):
    player = Player(site)
    finish_deal(player, "1")
    page = visit(player, "/history/")
    page.locator("#habits summary").first.click(timeout=240_000)
    check(page)

    page.locator("#games .game").click()
    page.get_by_role("button", name="Share").click()
    link = page.get_by_role("textbox", name="Text to share").input_value().split()[-1]
    check(page)
    page.goto(link)
    expect(page.locator("#opening .diagram")).to_be_visible()
    check(page)
