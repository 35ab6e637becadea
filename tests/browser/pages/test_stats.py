import json

import pytest
from playwright.sync_api import expect

from game.store import keys
from tests.browser.pages.dailies import clear, deal_around
from tests.browser.pages.games import finish_daily, finish_deal, named, play_round
from tests.support.client import Player
from tests.support.site import Site
from tests.support.stored import id_of, redis_of

NO_SOCKET = "window.WebSocket = class extends EventTarget { send() {} close() {} }"
STORED = "Object.keys(localStorage).concat(Object.keys(sessionStorage))"


def line(page, name, table="#record"):
    """The Classic, Relaxed and Strict cells of one statistic."""
    heading = page.get_by_role("rowheader", name=name, exact=True)
    return page.locator(f"{table} tr").filter(has=heading).locator("td")


def agree(page, button, answer):
    page.get_by_role("button", name=button).click()
    page.get_by_role("dialog").get_by_role("button", name=answer).click()


@pytest.fixture
def veteran(course, browse):
    """A player with one finished game, and their statistics page."""
    player = named(course, "Ada")
    deal_around(course, course.noon.date())
    finish_daily(player)
    page = browse(player, "/stats/")
    expect(line(page, "Games played")).to_have_text(["1", "0", "0"])
    return player, page


def test_a_newcomer_is_told_how_to_fill_the_page(page):
    page.goto("/stats/")
    expect(line(page, "Win rate")).to_have_text(["–", "–", "–"])
    for words in ("Finish a game", "No dailies yet", "No round in progress"):
        expect(page.get_by_text(words)).to_be_visible()


def test_games_dailies_and_rounds_are_shown(course, browse):
    player = Player(course)
    deal_around(course, course.noon.date())
    stuck, won = finish_deal(player), clear(player, "relaxed")
    play_round(player, holes=1, hand_in=1)
    unfinished = play_round(player, holes=3, hand_in=2)
    page = browse(player, "/stats/")

    scores = [f"{stuck['score']:,}", f"{won['score']:,}"]
    expect(line(page, "Win rate")).to_have_text(["0%", "100%", "–"])
    expect(line(page, "Best score")).to_have_text([*scores, "–"])
    expect(page.locator("#chart-bars > *")).to_have_count(2)
    low, high = (bar.bounding_box()["height"] for bar in page.locator("#chart-bars > *").all())
    assert low / high == pytest.approx(stuck["score"] / won["score"], abs=0.02)
    page.get_by_text("The scores as a table").click()
    expect(page.locator("#chart-rows td")).to_have_text(["Won", scores[1], "Stuck", scores[0]])
    expect(page.locator("#days td")).to_have_text(["–", f"Cleared, {scores[1]} points"])
    expect(page.locator("#streak")).to_have_text("1 day")
    expect(page.locator("#rounds a").first).to_have_attribute("href", f"/round/{unfinished}/")
    expect(page.locator("#rounds a")).to_contain_text(["On hole 3, total 70", "Finished, total 35"])
    expect(line(page, "1 hole", "#bests")).to_have_text(["35", "–", "–"])


def test_the_copy_stands_in_for_the_server_and_outlives_its_loss(redis_server, browse):
    with Site(redis_url=redis_server.url) as site:
        player = Player(site)
        finish_deal(player)
        page = browse(player, "/stats/")
        expect(line(page, "Games played")).to_have_text(["1", "0", "0"])

        redis_server.stop()
        page.reload()
        expect(page.locator("#trouble")).to_contain_text("your browser’s copy")
        expect(line(page, "Games played")).to_have_text(["1", "0", "0"])
        redis_server.start()
        expect(page.locator("#trouble")).to_be_empty()
        expect(page.locator("#shelved")).to_be_hidden()

        redis_server.command("FLUSHALL")
        finish_deal(player, rules="relaxed")
        page.reload()
        expect(line(page, "Games played")).to_have_text(["0", "1", "0"])
        expect(line(page, "Games played", "#shelved")).to_have_text(["1", "0", "0"])

        agree(page, "Remove from this browser", "Remove")
        expect(page.locator("#shelved")).to_be_hidden()
        expect(line(page, "Games played")).to_have_text(["0", "1", "0"])


def test_bad_storage_breaks_nothing(site, browse):
    player = Player(site)
    finish_deal(player)
    page = browse(player, "/faq/")
    # Each runs after those before it, and overrides them.
    for script in [
        "localStorage['golf.record'] = localStorage['golf.settings'] = '{not json'",
        """localStorage['golf.record'] = '{"format": 1, "current": {}, "shelved": [null, 4]}'""",
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })",
    ]:
        page.add_init_script(script)
        page.goto("/stats/")
        expect(line(page, "Games played")).to_have_text(["1", "0", "0"])


def test_a_missing_cookie_is_explained(page):
    page.route("**/api/session/", lambda route: route.fulfill(json={"owner": None}))
    page.goto("/stats/")
    expect(page.locator("#stats")).to_contain_class("loaded")
    page.context.clear_cookies()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#trouble")).to_contain_text("Allow cookies")


def test_a_reset_asks_first_and_clears_both_copies(veteran):
    player, page = veteran
    agree(page, "Reset statistics", "Cancel")
    expect(page.get_by_role("button", name="Reset statistics")).to_be_focused()
    assert player.stats()["played"] == 1

    page.context.set_offline(True)
    agree(page, "Reset statistics", "Reset")
    expect(page.locator("#data-status")).to_contain_text("out of reach")
    assert json.loads(page.evaluate("localStorage['golf.record']"))["current"]["classic"]["played"]
    page.context.set_offline(False)

    agree(page, "Reset statistics", "Reset")
    expect(line(page, "Games played")).to_have_text(["0", "0", "0"])
    assert player.stats()["played"] == 0
    copies = json.loads(page.evaluate("localStorage['golf.record']"))
    assert (copies["current"]["classic"]["played"], copies["shelved"]) == (0, [])

    page.get_by_role("button", name="Erase everything").click()
    page.keyboard.press("Escape")
    assert player.json("/api/progress/")["name"] == "Ada"


def test_erase_leaves_nothing_on_the_boards_or_in_the_browser(course, veteran):
    player, page = veteran
    page.evaluate("localStorage['golf.settings'] = sessionStorage['golf.outbox'] = '{}'")
    agree(page, "Erase everything", "Erase")
    expect(page.get_by_role("heading", name="Everything is erased")).to_be_focused()
    assert page.evaluate(STORED) == ["golf.settings"]
    assert "golf_player" not in [cookie["name"] for cookie in page.context.cookies()]
    assert player.stats()["played"] == 0
    assert player.json(f"/api/daily/{course.noon.date()}/classic/")["open"] == []


def test_erase_reaches_the_players_other_tabs(veteran):
    _, page = veteran
    other_tab = page.context.new_page()
    other_tab.goto("/daily/")
    state = other_tab.locator("#headline")
    expect(state).to_contain_text("cards left")
    with other_tab.expect_event("load"):
        agree(page, "Erase everything", "Erase")
    expect(other_tab.get_by_role("dialog", name="Your data was erased")).to_be_visible()
    expect(state).to_have_text("Can you clear it?")


@pytest.mark.parametrize("return_by", ["location.reload()", "dispatchEvent(new Event('online'))"])
def test_another_device_drops_its_copy_after_an_erase_and_says_why(veteran, return_by):
    player, page = veteran
    old_cookie = player.cookie
    assert player.post("/api/erase/").status == 200
    with page.expect_event("load"):
        page.evaluate(return_by)
    page.get_by_role("dialog", name="Your data was erased").get_by_role("button").click()
    expect(page.get_by_text("No dailies yet")).to_be_visible()
    expect(line(page, "Games played")).to_have_text(["0", "0", "0"])
    expect(page.locator("#shelved")).to_be_hidden()
    assert old_cookie not in [cookie["value"] for cookie in page.context.cookies()]


def test_waiting_games_are_warned_of_and_then_sent(course, browse):
    page = browse(Player(course), "/deal/2/")
    expect(page.locator("[data-card=AC]")).to_be_visible()
    blocked = page.context.new_page()
    page.close()
    blocked.add_init_script(NO_SOCKET)
    blocked.goto("/")
    blocked.locator("[data-card=AC]").click()
    expect(blocked.locator("[data-stat=score]")).to_have_text("10")

    blocked.goto("/stats/")
    expect(blocked.locator("#unsent")).to_contain_text("1 game on this device is waiting")
    blocked.get_by_role("button", name="Erase everything").click()
    expect(blocked.get_by_role("dialog")).to_contain_text("1 game that it has not sent")

    page = blocked.context.new_page()
    blocked.close()
    page.goto("/stats/")
    expect(line(page, "Games played")).to_have_text(["1", "0", "0"])
    expect(page.locator("#unsent")).to_be_empty()
    agree(page, "Erase everything", "Erase")
    expect(page.get_by_role("heading", name="Everything is erased")).to_be_focused()
    assert page.evaluate("indexedDB.databases()") == []


def test_a_player_whose_data_cannot_be_read_can_erase_it(site, browse):
    player = named(site, "Ada")
    redis_of(site).set(key := keys.player(id_of(player)), "{damaged", keepttl=True)
    page = browse(player, "/stats/")
    expect(page.locator("#trouble")).not_to_be_empty()
    agree(page, "Erase everything", "Erase")
    expect(page.get_by_role("heading", name="Everything is erased")).to_be_focused()
    assert not redis_of(site).exists(key)
