"""The board against a network, a server and a browser that let it down."""

import re

from playwright.sync_api import expect

from game.store import keys
from tests.browser.board import CALM, DEAL_2, Board
from tests.support.client import Player
from tests.support.stored import id_of, redis_of

BLOCK_STORAGE = """for (const area of
    ["localStorage", "sessionStorage", "indexedDB", "BroadcastChannel"]) {
  Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError"); } });
}"""
NOTE_DATABASES = """{
  window.databases = [];
  const open = indexedDB.open.bind(indexedDB);
  indexedDB.open = (...names) => {
    const request = open(...names);
    request.addEventListener("success", () => databases.push(request.result));
    return request;
  };
}"""
READ_COPIES = """() => new Promise(done => {
  const request = databases.at(-1).transaction("copies").objectStore("copies").getAll();
  request.onsuccess = () => done(JSON.stringify(request.result));
})"""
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


def test_unconfirmed_moves_take_effect_once(board):
    board.wire("losesCommands = true")
    board.key_in("AC", "draw", "draw")
    board.reload()
    board.settled()
    board.shows(waste="TS", moves=3, stock=14)

    board.wire("hold()")
    board.press("u", "u")
    board.wire("cut()")
    board.settled()
    board.shows(waste="AC", moves=1, stock=16)
    assert board.ask("open")["board"]["version"] == 5


def test_two_tabs_stay_in_step_through_moves_a_new_deal_and_a_new_player(board):
    other = board.second_tab()
    board.click("AC")
    other.shows(waste="AC", score=10)
    other.click("draw")
    board.shows(waste="3S")

    board.press("n")
    expect(board.button("New deal")).to_be_visible()
    other.press("n")
    other.button("New deal").click()
    other.shows(moves=0)
    board.shows(moves=0)
    assert board.cards() == other.cards()
    expect(board.page).to_have_url("/")
    expect(board.dialog, "the question was about the last game").to_have_count(0)

    other.press("Space")
    other.settled()
    board.shows(moves=1)
    board.page.context.clear_cookies()
    other.page.evaluate("new BroadcastChannel('golf.player').postMessage('changed')")
    board.shows(moves=0)


def test_a_hidden_tab_stops_the_clock_and_a_return_visit_needs_no_socket(board):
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

    board.page.add_init_script("window.WebSocket = class { static OPEN = 1; close() {} }")
    board.reload()
    board.press("Space")
    board.shows(waste="3S", moves=2)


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


def test_a_database_that_closes_with_no_event_is_opened_again_or_done_without(warm_page):
    page = warm_page(**CALM)
    page.add_init_script(NOTE_DATABASES)
    board = Board(page, hasPlayed=True)
    page.evaluate("databases[0].close()")
    board.key_in("AC")
    board.shows(moves=1)
    board.until("databases.length === 2")
    board.settled()
    assert re.search('"(line|steps)":"2"', page.evaluate(READ_COPIES))

    page.evaluate("databases[1].close(); indexedDB.open = () => { throw new DOMException() }; 0")
    board.skip_through(*DEAL_2["moves"][1:])
    board.shows(status="won")


def test_only_the_word_won_waits_for_the_server_and_the_win_is_still_timed(board):
    # Steps count as unseen after a few seconds of this clock, which a busy machine could take.
    board.page.evaluate("() => { const now = Date.now(); Date.now = () => now }")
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
    assert any(command["games"] for command in board.sent("sync"))
    assert board.stats()["best_time_ms"] is not None


def test_a_silent_server_costs_a_hint_three_seconds_and_its_socket_is_replaced(new_page):
    page = new_page(**CALM)
    page.clock.install()
    board = Board(page, hasPlayed=True)
    board.wire("socket.send = () => {}")
    board.press("h")
    expect(board.notice).not_to_be_empty()
    page.clock.run_for(3000)
    expect(board.notice).to_contain_text("A quick look, not the coach")

    board.press("Space")
    page.clock.run_for(5000)
    board.settled()
    assert board.wire("opened") == 2
    board.press("u")
    board.win()
    expect(board.ending).to_contain_text("cannot be a best time")


def test_a_proxy_that_drops_websockets_is_named_and_logged(warm_page, site):
    page = warm_page(**CALM)
    page.add_init_script(NO_UPGRADE)
    page.goto("/deal/2/")
    expect(page.locator(".notice-line")).to_contain_text("proxy blocks WebSockets")
    page.keyboard.press("Space")
    expect(page.locator(".sync-mark")).to_have_text("WebSocket blocked, 1 game to sync")
    assert "cannot open its WebSocket" in site.log


def test_damaged_storage_is_ignored(board):
    game = board.ask("open")["board"]["game"]
    names = ["settings", "device", "deals", "newcomer", "record", "restart"]
    names += [f"game.{game}", f"outbox.{game}"]
    for junk in ("{", '{"format":1,"saved":9e15,"commands":[null],"rules":"x","ready":3,"id":7}'):
        stored = {f"golf.{name}": junk for name in names}
        board.page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
        board.reload()
        board.attached()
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


def test_an_erase_is_explained_in_a_tab_that_asks_after_the_cookie_has_gone(board, site):
    board.key_in("AC")
    board.settled()
    board.page.route("**/api/session/", lambda route: route.fulfill(json={"owner": None}), times=1)
    context = board.page.context
    (cookie,) = (each["value"] for each in context.cookies() if each["name"] == "golf_player")
    context.clear_cookies()

    Player(site, cookie).post("/api/erase/")

    expect(board.page.get_by_role("dialog")).to_contain_text("Your data was erased")


def test_a_fault_in_the_server_is_shown_and_the_move_is_kept_but_not_sent_for_ever(warm_page, site):
    player = Player(site)
    page = warm_page(**CALM)
    page.context.add_cookies([{"name": "golf_player", "value": player.cookie, "url": site.url}])
    board = Board(page, hasPlayed=True)
    key = keys.game(id_of(player), board.ask("open")["board"]["game"])
    board.wire("hurry()")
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
