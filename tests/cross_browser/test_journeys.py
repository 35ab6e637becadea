"""The main journeys, in the engines that the Chromium tests say nothing of."""

from tests.browser.pages.dailies import deal_around
from tests.browser.pages.games import finish_deal, named
from tests.cross_browser.visitor import Visitor
from tests.known import known_game
from tests.support.site import Site

GAME = known_game("2", "classic")
MOVES = GAME["moves"]
TEE = 'main a[href$="/play/"]'
IS_WASTE_FACE_UP = """const card = document.querySelector(".waste [data-card]");
const { width } = card.getBoundingClientRect();
return card.children.length > 0 && width > 0.9 * card.offsetWidth
  && !document.querySelector(".waste .card-back");"""
# The timers stop too: a page that waits two seconds for the next one does report trouble.
NOTE_TROUBLE = """window.setTimeout = () => 0;
const notice = document.querySelector("#trouble");
new MutationObserver(() => notice.textContent && (sessionStorage.trouble = notice.textContent))
  .observe(notice, { childList: true, characterData: true, subtree: true });"""


def sees_win(visitor):
    visitor.shows("score", GAME["score"])
    visitor.sees(".ending", "Course cleared")


def sees_record(visitor, **expected):
    def is_counted():
        return expected.items() <= visitor.fetch("/api/stats/")["classic"].items()

    visitor.wait(is_counted, f"statistics of {expected}")


def open_history(visitor):
    """The board shows a move before the server has it, and the history page asks only once."""
    visitor.wait(lambda: visitor.fetch("/api/history/")["total"], "a game in the history")
    visitor.go("/history/")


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

    open_history(visitor)
    visitor.click(str(GAME["score"]), "#games .game")
    visitor.click("Review with the coach")
    visitor.sees("#summary")
    visitor.sees("#commentary")


def test_a_daily_is_cleared_ranked_and_listed_in_the_history(visitor, clocked):
    deal_around(clocked, clocked.noon.date())
    visitor.go("/daily/")
    visitor.click("Play Classic")
    visitor.sees_deal()
    visitor.key_in_sealed(*MOVES)
    sees_win(visitor)
    standing = f"/api/daily/{clocked.today}/classic/"
    visitor.wait(lambda: visitor.fetch(standing)["open"], "a place in the standings")

    visitor.go("/daily/")
    visitor.sees("#leaders", str(GAME["score"]))
    open_history(visitor)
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
    visitor.sees(TEE)
    visitor.run(NOTE_TROUBLE)
    visitor.click("", TEE)
    for hole in (1, 2, 3):
        visitor.sees(".game", f"Hole {hole}")
        visitor.sees_deal()
        visitor.key_in_sealed("draw")
        visitor.click("Hand in", ".controls button")
        visitor.click("Hand in", "dialog[open] button")
        visitor.click("Next hole" if hole < 3 else "Scorecard", ".ending a")
    visitor.sees("#scorecard .player", "105")
    assert visitor.run("return sessionStorage.trouble") is None, "said on following a link"


def test_a_puzzle_is_answered_and_marked_and_another_follows(visitor):
    visitor.go("/puzzles/")
    visitor.sees("#undo")
    visitor.sees_deal()
    visitor.click("", ".is-playable")
    visitor.key_in("draw")
    visitor.sees("#words .run-card")
    visitor.click("Next puzzle")
    visitor.sees("#undo")


def test_a_key_brings_a_player_who_watches_an_opponent_and_starts_a_match(visitor, clocked):
    ada = named(clocked, "Ada")
    game = finish_deal(ada, "1")["game"]
    key = ada.post("/api/key/").json()["key"]

    visitor.go("/enter/")
    visitor.sees("#code").send_keys(key)
    visitor.click("Continue")
    visitor.sees("#confirm-title", "Carry on as Ada?")
    visitor.click("Bring my progress here")
    visitor.sees("#new-name", "Ada")

    visitor.go("/keep/")
    visitor.sees("#safety", "the recovery key made on")
    visitor.click("", "#make-key")
    visitor.click("Replace", "dialog[open] button")
    assert visitor.sees("#key", "-").text != key

    visitor.go(f"/watch/{game}/divot/")
    visitor.sees("#viewer [data-card]")
    visitor.click("", '[data-step="on"]')
    visitor.until("return document.querySelector('#slider').value === '1'")

    visitor.go("/opponents/")
    visitor.click("Play", "[data-opponent=divot] button")
    visitor.sees(".strip", "Divot Bot")
    visitor.sees_deal()
    visitor.key_in_sealed("draw")
