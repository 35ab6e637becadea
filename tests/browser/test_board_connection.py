"""The board against a network, a server and a browser that let it down."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import CALM, DEAL_2, Board
from tests.support.site import Site

BLOCK_STORAGE = """for (const area of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError"); } });
}"""


@pytest.fixture
def board(new_page):
    return Board(new_page(**CALM))


def test_a_known_deal_is_won_through_a_reload_and_a_dropped_socket(board):
    moves = DEAL_2["moves"]
    board.click(*moves[:10])
    board.reload()
    board.shows(moves=10)
    board.click(*moves[10:20])
    board.wire("cut()")
    board.click(*moves[20:])

    board.shows(status="won", score=DEAL_2["score"], moves=len(moves))
    assert board.wire("opened") == 2
    stats = board.page.request.get("/api/stats/").json()["classic"]
    assert (stats["played"], stats["won"], stats["best_score"]) == (1, 1, DEAL_2["score"])
    board.until("Object.values(localStorage).some(v => v.includes('\"won\":1'))")


def test_plays_and_undo_show_before_the_server_answers(board):
    board.wire("hold()")
    board.click("AC")
    board.shows(waste="AC", score=10, moves=1, chain=1)
    board.press("u")
    board.shows(waste="2S", score=0, moves=0, chain=0)
    board.press("r")
    board.shows(waste="AC", score=10)
    assert board.sent("undo") == [], "only one move may be in flight"

    board.wire("release()")
    board.settled()
    assert board.ask("open")["board"]["version"] == 3


def test_a_draw_shows_its_back_until_the_server_gives_its_face(board):
    board.wire("hold()")
    board.click("draw")
    board.shows(stock=15, moves=1)
    expect(board.page.locator(".waste .card-back")).to_be_visible()
    expect(board.waste).to_have_count(0)
    board.wire("release()")
    board.shows(waste="3S")


def test_a_whole_game_played_ahead_of_the_server_scores_as_predicted(board):
    board.wire("hold()")
    board.key_in(*DEAL_2["moves"])
    board.shows(score=DEAL_2["score"], status="playing")
    board.wire("release()")
    board.shows(status="won", score=DEAL_2["score"])


def test_a_wrong_guess_at_a_face_down_card_comes_back_and_later_taps_stand(board):
    board.wire("hold()")
    board.key_in("draw", "9S", "draw")
    board.wire("release()")
    board.shows(waste="TS", moves=2)
    expect(board.notice).to_contain_text("The 9 does not go on the 3")
    assert board.columns()["9S"] == 6


@pytest.mark.parametrize("loss", ["losesCommands = true", "hold()"])
@pytest.mark.parametrize("by_reload", [False, True])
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


def test_a_socket_that_goes_silent_is_replaced(board):
    board.wire("socket.send = () => {}")
    board.click("draw")
    board.shows(waste="3S")
    assert board.wire("opened") == 2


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


def test_the_tab_that_got_there_second_drops_its_queue(board):
    other = board.second_tab()
    board.wire("losesCommands = true")
    board.wire("hold()")
    board.key_in("AC", "draw", "draw")
    other.click("draw")
    other.shows(waste="3S")
    other.reload()

    board.wire("cut()")
    expect(board.notice).to_contain_text("another tab")
    board.shows(waste="3S", moves=1)
    assert board.ask("open")["board"]["version"] == 1


def test_a_tab_keeps_its_outbox_while_another_plays_a_different_game(board):
    board.wire("losesCommands = true")
    board.click("AC")
    daily = board.second_tab(f"/daily/{board.ask('watch')['today']}/classic/")
    daily.click("draw")
    daily.settled()
    board.reload()
    board.settled()
    board.shows(waste="AC")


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


def test_play_resumes_by_itself_after_redis_and_the_server_come_back(new_page, redis_server):
    with Site(redis_url=redis_server.url) as site:
        board = Board(new_page(base_url=site.url, **CALM))
        banner = board.page.locator(".connection")

        redis_server.stop()
        board.key_in("AC", "draw")
        expect(banner).to_contain_text("cannot save")
        redis_server.start()
        board.shows(waste="3S", moves=2)
        expect(banner).to_be_empty()

        site.stop()
        board.key_in("4H", "draw")
        expect(banner).to_contain_text("offline")
        site.start()
        board.shows(waste="TS", moves=4)
        expect(banner).to_be_empty()


def test_blocked_cookies_are_explained(page):
    def without_cookie(route):
        page.context.clear_cookies()
        route.continue_()

    page.route("**/main.js", without_cookie)
    page.goto("/")
    expect(page.get_by_role("alert")).to_contain_text("Allow cookies")


def test_blocked_storage_breaks_nothing(new_page):
    page = new_page(**CALM)
    page.add_init_script(BLOCK_STORAGE)
    board = Board(page)
    board.menu("Settings")
    page.get_by_label("Dark").check()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    board.press("Escape")
    board.key_in(*DEAL_2["moves"])
    board.shows(status="won")


@pytest.mark.parametrize("junk", ["{", "7", '{"format":1,"commands":[null],"rules":"x","sound":3}'])
def test_damaged_storage_is_ignored(board, junk):
    game = board.ask("open")["board"]["game"]
    board.page.evaluate(
        "([key, junk]) => { sessionStorage[key] = localStorage['golf.settings'] = junk }",
        [f"golf.outbox.{game}", junk],
    )
    board.reload()
    board.click("draw")
    board.shows(waste="3S")
