"""The main journeys, in the engines that the Chromium tests say nothing of."""

from tests.browser.pages.dailies import deal_around
from tests.cross_browser.visitor import Visitor
from tests.known import known_game
from tests.support.site import Site
from tests.support.waiting import wait_until

GAME = known_game("2", "classic")
MOVES = GAME["moves"]
IS_WASTE_FACE_UP = """const card = document.querySelector(".waste [data-card]");
const { width } = card.getBoundingClientRect();
return card.children.length > 0 && width > 0.9 * card.offsetWidth
  && !document.querySelector(".waste .card-back");"""
NOTE_TROUBLE = """const notice = document.querySelector("#trouble");
new MutationObserver(() => notice.textContent && (sessionStorage.trouble = notice.textContent))
  .observe(notice, { childList: true, characterData: true, subtree: true });"""


def sees_win(visitor):
    visitor.shows("score", GAME["score"])
    visitor.sees(".ending", "Course cleared")


def sees_record(visitor, **expected):
    def is_counted():
        return expected.items() <= visitor.fetch("/api/stats/")["classic"].items()

    wait_until(is_counted, f"statistics of {expected}")


def test_a_game_is_won_by_touch_and_every_drawn_card_shows_its_face(visitor):
    visitor.driver.set_window_size(500, 900)
    visitor.go("/deal/2/")
    visitor.sees_deal()
    for number, move in enumerate(MOVES, 1):
        visitor.tap(move)
        visitor.shows("moves", number)
        if move == "draw":
            visitor.until(IS_WASTE_FACE_UP)
    sees_win(visitor)


def test_a_game_is_won_by_a_burst_of_keys_and_reviewed_from_the_history(visitor):
    visitor.go("/deal/2/")
    visitor.sees_deal()
    visitor.key_in(*MOVES)
    sees_win(visitor)
    sees_record(visitor, played=1, won=1)

    visitor.go("/history/")
    visitor.sees("#games .game", str(GAME["score"])).click()
    visitor.click("Review with the coach")
    visitor.sees_solved("#summary")
    visitor.sees("#commentary")


def test_a_daily_is_cleared_ranked_and_listed_in_the_history(visitor, clocked):
    deal_around(clocked, clocked.noon.date())
    visitor.go("/daily/")
    visitor.click("Play Classic")
    visitor.sees_deal()
    visitor.key_in_sealed(*MOVES)
    sees_win(visitor)

    visitor.go("/daily/")
    visitor.sees("#leaders", str(GAME["score"]))
    visitor.go("/history/")
    visitor.sees("#games .game", "Daily")


def test_games_played_with_the_server_stopped_count_once_when_it_is_back(driver):
    with Site() as site:
        visitor = Visitor(driver, site)
        visitor.go("/deal/2/")
        visitor.sees_deal()
        visitor.key_in(*MOVES[:5])
        sees_record(visitor, played=1)
        visitor.until("return navigator.serviceWorker.controller?.state === 'activated'")

        site.stop()
        visitor.go("/learn/")
        visitor.sees("h1", "Up or down")
        visitor.go("/how-to-play/")
        visitor.sees("h1", "play")
        visitor.go("/daily/")
        visitor.sees("h1", "needs a connection")
        visitor.go("/")
        visitor.shows("moves", 5)
        visitor.key_in(*MOVES[5:])
        sees_win(visitor)
        visitor.go("/deal/99999999999999999999/")
        visitor.sees(".game", "99999999999999999999")
        visitor.key_in("draw", "draw")
        visitor.sees(".sync-mark", "2 games to sync")

        site.start()
        sees_record(visitor, played=2, won=1, best_score=GAME["score"], best_time_ms=None)


def test_a_round_is_started_played_and_handed_in(visitor):
    visitor.go("/round/")
    visitor.click("Par 15")
    visitor.click("Start the round")
    tee = visitor.sees('main a[href$="/play/"]')
    visitor.run(NOTE_TROUBLE)
    tee.click()
    for hole in (1, 2, 3):
        visitor.sees(".game", f"Hole {hole}")
        visitor.sees_deal()
        visitor.key_in_sealed("draw")
        visitor.sees(".controls button", "Hand in").click()
        visitor.sees("dialog[open] button", "Hand in").click()
        visitor.sees(".ending a", "Next hole" if hole < 3 else "Scorecard").click()
    visitor.sees("#scorecard .player", "105")
    assert visitor.run("return sessionStorage.trouble") is None, "said on following a link"


def test_a_puzzle_is_answered_and_marked_and_another_follows(visitor):
    visitor.go("/puzzles/")
    visitor.sees_solved("#undo")
    visitor.sees_deal()
    visitor.sees(".is-playable").click()
    visitor.key_in("draw")
    visitor.sees("#words .run-card")
    visitor.click("Next puzzle")
    visitor.sees_solved("#undo")
