"""The history page, and a shared replay as a friend meets it."""

import re
from dataclasses import replace

from playwright.sync_api import expect
from redis import Redis

from game.features.history import packing
from game.store import keys
from tests.browser.pages.games import finish_deal
from tests.features.history.test_packing import ENTRY
from tests.support.client import Player
from tests.support.stored import id_of, redis_of

SOLVER_MS = 240_000


def test_a_newcomer_is_told_how_to_fill_the_page(page):
    page.goto("/history/")
    expect(page.get_by_role("heading", name="No games yet")).to_be_visible()


def test_a_handicap_arrives_and_its_example_opens_the_review_of_an_expired_game(site, browse):
    player = Player(site)
    board = finish_deal(player, "1", "strict")
    redis_of(site).delete(keys.game(id_of(player), board["game"]))
    page = browse(player, "/history/")
    expect(page.locator("#handicap-basis")).to_contain_text("From 1 game", timeout=SOLVER_MS)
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


def test_filters_stay_in_the_address_and_older_games_follow(site, browse):
    player = Player(site)
    entries = [
        replace(ENTRY, game=f"g{n}", deal=n, cards_left=n % 20, unaided_line=None)
        for n in range(1, 61)
    ]
    with Redis.from_url(site.redis_url, protocol=2) as redis:
        redis.rpush(key := keys.of_player(id_of(player), "history"), *map(packing.pack, entries))
        redis.expire(key, 600)
    page = browse(player, "/history/")
    games, filters = page.locator("#games .game"), page.locator("#filters")
    page.get_by_role("button", name="Show older games").click()
    expect(games).to_have_count(60)
    expect(games.nth(50)).to_be_focused()

    filters.get_by_label("Won", exact=True).check()
    page.reload()
    expect(games).to_contain_text(["Deal 20", "Deal 40", "Deal 60"])
    expect(games).to_have_count(3)
    filters.get_by_label("Classic").check()
    expect(page.locator("#games-count")).to_have_text("No games match.")
    expect(page).to_have_url("/history/?rules=classic&result=won")


def test_an_open_page_says_that_its_games_were_erased_elsewhere(tab, browse):
    tab.do("tee", round=tab.do("round", rules="classic", holes=1)["round"])
    tab.act("hand_in")
    page = browse(tab.player, "/history/")
    expect(page.locator("#games .game")).to_have_count(1)
    tab.player.post("/api/erase/")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_role("dialog", name="Your data was erased")).to_be_visible()
    expect(page.locator("#no-games")).to_be_visible()


def test_a_friend_is_offered_the_deal_before_the_moves_and_gets_no_cookie(site, page):
    player = Player(site)
    board = finish_deal(player)
    page.goto(player.post("/api/replay/", {"game": board["game"]}).json()["url"])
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
