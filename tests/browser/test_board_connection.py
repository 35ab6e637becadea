"""The board against a network, a server and a browser that let it down."""

import json

import pytest
from playwright.sync_api import expect

from game.store import keys
from tests.browser.board import CALM, DEAL_2, Board
from tests.support.client import Player
from tests.support.stored import id_of, redis_of

BLOCK_STORAGE = """for (const area of
    ["localStorage", "sessionStorage", "indexedDB", "BroadcastChannel"]) {
  Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError"); } });
}"""
NO_UPGRADE = """window.WebSocket = class extends WebSocket {
  constructor(url) { super(url.replace("/ws/play/", "/nowhere/")); }
}"""


def test_a_known_deal_is_won_through_a_reload_and_a_dropped_socket(board):
    moves = DEAL_2["moves"]
    board.key_in(*moves[:10])
    board.reload()
    board.shows(moves=10)
    board.key_in(*moves[10:20])
    board.settled()
    board.wire("cut()")
    board.key_in(*moves[20:])

    board.shows(status="won", score=DEAL_2["score"], moves=len(moves))
    assert board.wire("opened") == 2
    stats = board.stats()
    assert (stats["played"], stats["won"], stats["best_score"]) == (1, 1, DEAL_2["score"])
    board.until("Object.values(localStorage).some(v => v.includes('\"won\":1'))")


def test_a_win_that_outran_the_servers_replies_still_sets_a_best_time(board):
    # Steps count as unseen after a few seconds of this clock, which a busy machine could take.
    board.page.evaluate("() => { const now = Date.now(); Date.now = () => now }")
    board.win()
    board.shows(status="won")
    assert board.sent("sync")
    assert board.stats()["best_time_ms"] is not None


@pytest.mark.parametrize(("loss", "by_reload"), [("losesCommands = true", True), ("hold()", False)])
def test_unconfirmed_moves_take_effect_once(board, loss, by_reload):
    board.wire(loss)
    board.key_in("AC", "draw", "draw")
    if by_reload:
        board.reload()
    else:
        board.wire("cut()")
    board.settled()
    board.shows(waste="TS", moves=3, stock=14)
    assert board.ask("open")["board"]["version"] == 3


def test_two_tabs_stay_in_step_through_moves_and_a_new_deal(board):
    other = board.second_tab()
    board.click("AC")
    other.shows(waste="AC", score=10)
    other.click("draw")
    board.shows(waste="3S")

    other.press("n")
    other.button("New deal").click()
    other.shows(moves=0)
    board.shows(moves=0)
    assert board.cards() == other.cards()
    expect(board.page).to_have_url("/")


def test_a_tab_starts_afresh_when_another_changes_who_the_player_is(board):
    board.click("AC")
    board.settled()
    other = board.second_tab()
    board.page.context.clear_cookies()
    other.page.evaluate("new BroadcastChannel('golf.player').postMessage('changed')")
    board.shows(waste="2S", moves=0)


def test_a_hidden_tab_stops_the_clock(board):
    board.click("AC")
    board.settled()
    for hidden in (True, False):
        board.page.evaluate(
            """value => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              wire.hold();
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )
        board.until(f"wire.held.some(f => JSON.parse(f).board?.running === !{int(hidden)})")
        board.wire("release()")
    assert [command["visible"] for command in board.sent("visible")] == [False, True]


def test_blocked_cookies_are_explained(page):
    page.route("**/api/session/", lambda route: route.fulfill(json={"owner": None}))

    def without_cookie(route):
        page.context.clear_cookies()
        route.continue_()

    page.route("**/main.js", without_cookie)
    page.goto("/")
    expect(page.get_by_role("alert")).to_contain_text("Allow cookies")


def test_blocked_storage_breaks_nothing(warm_page):
    page = warm_page(**CALM)
    page.add_init_script(BLOCK_STORAGE)
    board = Board(page)
    board.menu("Settings")
    page.get_by_label("Dark").check()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    board.press("Escape")
    board.win()
    board.shows(status="won")
    board.go_offline()
    board.deal_number("4")
    board.press("Space")
    expect(board.mark).to_have_text("Offline: keep this tab open")


def test_nothing_waits_for_the_server_but_the_word_won(board):
    board.wire("hold()")
    board.key_in("AC", "draw")
    board.shows(waste="3S", score=10, moves=2)
    board.press("u", "u")
    board.shows(waste="2S", score=0, moves=0)
    board.win()
    expect(board.ending).to_contain_text("Course cleared")
    board.shows(score=DEAL_2["score"], status="playing")
    assert len(board.sent("play") + board.sent("draw")) == 1, "only one move may be in flight"
    board.wire("release()")
    board.shows(status="won")


def test_a_return_visit_is_playable_before_the_socket_opens(board):
    board.key_in("AC")
    board.settled()
    board.page.add_init_script("window.WebSocket = class { static OPEN = 1; close() {} }")
    board.reload()
    board.press("Space")
    board.shows(waste="3S", moves=2)


def test_a_socket_that_goes_silent_is_replaced(warm_page):
    page = warm_page(**CALM, locale="en-GB")
    page.clock.install()
    board = Board(page)
    board.wire("socket.send = () => {}")
    board.click("draw")
    page.clock.run_for(8000)
    board.settled()
    assert board.wire("opened") == 2


def test_a_proxy_that_drops_websockets_is_named_and_logged(warm_page, site):
    page = warm_page(**CALM)
    page.add_init_script(NO_UPGRADE)
    page.goto("/deal/2/")
    expect(page.locator(".notice-line")).to_contain_text("proxy blocks WebSockets")
    page.keyboard.press("Space")
    expect(page.locator(".sync-mark")).to_have_text("WebSocket blocked, 1 game to sync")
    assert "cannot open its WebSocket" in site.log


def test_an_outbox_of_the_first_release_is_sent(board):
    game = board.ask("open")["board"]["game"]
    commands = [
        {"type": "play", "card": "AC", "id": "a", "version": 0},
        {"type": "draw", "id": "b"},
    ]
    stored = {f"golf.outbox.{game}": json.dumps({"format": 1, "commands": commands})}
    board.page.evaluate("stored => void Object.assign(sessionStorage, stored)", stored)
    board.reload()
    board.shows(waste="3S", moves=2)
    board.settled()


def test_damaged_storage_is_ignored(board):
    game = board.ask("open")["board"]["game"]
    names = ["settings", "device", "deals", "newcomer", "record", f"game.{game}", f"outbox.{game}"]
    for junk in ("{", '{"format":1,"saved":9e15,"commands":[null],"rules":"x","ready":3,"id":7}'):
        stored = {f"golf.{name}": junk for name in names}
        board.page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
        board = Board(board.page)
        board.press("Space")
        board.shows(waste="3S")
        board.press("u")
        board.until("wire.received.some(frame => frame.board?.line && !frame.board.moves)")


def test_an_erase_elsewhere_empties_this_device_and_says_why(board, new_page):
    board.key_in("AC")
    board.settled()
    closed = new_page(storage_state=board.page.context.storage_state(), **CALM)
    eraser = new_page().context
    eraser.add_cookies(board.page.context.cookies())
    eraser.request.get("/api/session/")
    token = next(cookie["value"] for cookie in eraser.cookies() if cookie["name"] == "csrftoken")
    assert eraser.request.post("/api/erase/", data={}, headers={"X-CSRFToken": token}).ok

    closed.goto("/stats/")
    for page in (board.page, closed):
        expect(page.get_by_role("dialog")).to_contain_text("Your data was erased")
        assert '"played":1' not in page.evaluate("Object.values(localStorage).join()")
    board.shows(moves=0)


def test_an_erase_is_explained_in_this_browsers_other_tabs_with_a_socket_or_without(board):
    board.key_in("AC")
    board.settled()
    reader, eraser = (board.page.context.new_page() for _ in range(2))
    reader.goto("/history/")
    eraser.goto("/stats/")
    eraser.get_by_role("button", name="Erase everything").click()
    eraser.get_by_role("dialog").or_(eraser.get_by_role("alertdialog")).get_by_role(
        "button", name="Erase"
    ).click()

    for page in (board.page, reader):
        expect(page.get_by_role("dialog")).to_contain_text("Your data was erased")
    board.shows(moves=0)
    expect(eraser.get_by_role("heading", name="Everything is erased")).to_be_visible()


def test_a_fault_in_the_server_is_shown_and_the_move_is_kept_but_not_sent_for_ever(warm_page, site):
    player = Player(site)
    page = warm_page(**CALM)
    page.context.add_cookies([{"name": "golf_player", "value": player.cookie, "url": site.url}])
    board = Board(page, hasPlayed=True)
    key = keys.game(id_of(player), board.ask("open")["board"]["game"])
    redis = redis_of(site)
    redis.rename(key, f"{key}:aside")
    redis.rpush(key, "the wrong type")

    board.key_in("AC")
    expect(board.mark).to_have_text("Not saved yet, 1 game to sync")
    errors = [frame for frame in board.wire("received") if frame["type"] == "error"]
    assert [error["code"] for error in errors] == ["internal"] * 2, "once live, once by sync"
    expect(board.notice).to_have_text(errors[-1]["message"])

    redis.rename(f"{key}:aside", key)
    board.reload()
    board.settled()
    assert board.ask("open")["board"]["moves"] == 1
