"""The history page, and a shared replay as a friend meets it."""

import re

import pytest
from playwright.sync_api import expect

from game.store import keys
from tests.browser.pages.games import finish_deal
from tests.features.history.games import entry, give_history
from tests.support.client import Player
from tests.support.stored import id_of, redis_of

SOLVER_MS = 240_000
# As in Safari, the clipboard is refused once the tap's handler has returned.
CLIPBOARD_ONLY_IN_THE_TAP = """
delete Navigator.prototype.share;
navigator.clipboard.write = async ([item]) => {
  if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
  window.copied = await (await item.getType("text/plain")).text();
};
"""


def test_a_handicap_arrives_and_its_example_opens_the_review_of_an_expired_game(site, browse):
    player = Player(site)
    page = browse(player, "/history/")
    expect(page.get_by_role("heading", name="No games yet")).to_be_visible()

    board = finish_deal(player, "1", "strict")
    redis_of(site).delete(keys.game(id_of(player), board["game"]))
    page.reload()
    expect(page.locator("#handicap-basis")).to_contain_text("Provisional", timeout=SOLVER_MS)
    expect(page.locator("#games .cost")).to_contain_text("Your decisions cost")
    expect(page.locator("#scale")).to_contain_text("You play like")
    handicap = player.json("/api/history/")["handicap"]["strict"]
    expect(page.locator("#handicap")).to_have_text(f"{handicap:.1f}")
    page.locator("#handicap-rules").get_by_label("Classic").check()
    expect(page.locator("#handicap")).to_have_text("–")

    page.locator("#handicap-rules").get_by_label("Strict").check()
    page.locator("#habits summary").first.click()
    example = page.locator(".examples a").first
    move = example.inner_text().split()[-1]
    example.click()
    expect(page.locator("#commentary")).to_contain_text(f"Move {move} of {board['moves']}")


def test_the_list_keeps_its_place_and_filters_and_says_when_it_failed_or_was_erased(site, browse):
    player = Player(site)
    entries = [entry(n, line="d", cards_left=(n + 1) % 20, assisted=True) for n in range(110)]
    give_history(player, entries)
    page = browse(player, "/history/")
    games, filters = page.locator("#games .game"), page.locator("#filters")
    for shown in (50, 100):
        page.get_by_role("button", name="Show older games").click()
        expect(games.nth(shown)).to_be_focused()
    expect(games).to_have_count(110)

    opened = games.nth(103)
    opened.scroll_into_view_if_needed()
    top = opened.bounding_box()["y"]
    opened.click()
    expect(page.locator("#commentary")).to_be_visible()
    page.go_back()
    expect(opened).to_be_focused()
    assert opened.bounding_box()["y"] == pytest.approx(top, abs=2)

    page.route("**/api/history/*", lambda route: route.abort(), times=1)
    filters.get_by_label("Won", exact=True).check()
    expect(page.locator("#games-count")).to_contain_text("out of reach")
    expect(games).to_have_count(0)
    page.reload()
    expect(games).to_contain_text([f"Deal {number}" for number in (100, 80, 60, 40, 20)])
    expect(games).to_have_count(5)
    filters.get_by_label("Classic").check()
    expect(page.locator("#games-count")).to_have_text("No games match.")
    expect(page).to_have_url("/history/?rules=classic&result=won")

    expect(page.locator("#games-limit")).to_be_hidden()
    full = player.json("/api/history/") | {"limit": 110}
    page.route("**/api/history/*", lambda route: route.fulfill(json=full), times=1)
    filters.get_by_label("Relaxed").check()
    expect(page.locator("#games-limit")).to_contain_text("keeps 110 games, and yours is full")

    player.post("/api/erase/")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_role("dialog", name="Your data was erased")).to_be_visible()
    expect(page.locator("#no-games")).to_be_visible()


def test_a_friend_is_offered_the_deal_before_the_moves_and_gets_no_cookie(site, browse):
    player = Player(site)
    board = finish_deal(player)
    page = browse(player, f"/history/{board['game']}/", script=CLIPBOARD_ONLY_IN_THE_TAP)
    page.get_by_role("button", name="Share").click()
    expect(page.locator("#share-outcome")).to_contain_text("Copied.")
    expect(page.locator("#share-outcome")).to_contain_text("The link works for 400 days.")
    page.context.clear_cookies()
    page.goto(page.evaluate("copied").split()[-1])
    expect(page.locator("#opening [data-card]")).to_have_count(36)
    expect(page.locator("#viewer")).to_be_hidden()

    page.get_by_role("button", name="Watch the moves").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#commentary")).to_contain_text(f"Move 2 of {board['moves']}")
    page.get_by_role("button", name="The end").click()
    expect(page.locator("#commentary")).to_contain_text(f"{board['score']} points")
    assert page.context.cookies() == []

    page.get_by_role("link", name=f"Play this deal and beat {board['score']}").click()
    expect(page.get_by_text(f"Beat {board['score']}", exact=True)).to_be_visible()


def test_a_friend_with_no_cookie_can_practise_a_shared_hole(tab, page):
    tab.do("tee", round=tab.do("round", rules="classic", holes=1)["round"])
    board = tab.board
    tab.act("hand_in")
    page.goto(tab.player.post("/api/replay/", {"game": board["game"]}).json()["url"])
    page.get_by_role("button", name="Play this deal for practice").click()
    expect(page).to_have_url(re.compile("/game/"))
    expect(page.locator(f"[data-card='{board['waste']}']")).to_be_visible()
