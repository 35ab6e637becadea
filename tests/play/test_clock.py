"""The site's clock jumps by whole hours, beside which a test's own running time is nothing."""

import json
from datetime import timedelta

from game.model import lifetimes
from game.runtime.clock import in_ms
from game.store import keys
from tests.known import known_game
from tests.support.site import Site
from tests.support.stored import id_of, redis_of
from tests.support.waiting import wait_until

HOUR_MS = 3_600_000


def wait_hours(site, hours):
    site.noon += timedelta(hours=hours)
    site.set_time(site.noon)


def hours_on_the_clock(tab):
    return round(tab.do("open")["elapsed_ms"] / HOUR_MS)


def stored_game(site, tab):
    key = keys.game(id_of(tab.player), tab.board["game"])
    return key, json.loads(redis_of(site).get(key))


def test_the_clock_runs_from_the_first_move_and_undo_does_not_rewind_it(clocked, open_socket):
    tab = open_socket(clocked)
    tab.do("open")
    wait_hours(clocked, 1)
    tab.move("draw")
    wait_hours(clocked, 2)

    tab.act("undo")
    tab.act("restart")

    assert hours_on_the_clock(tab) == 2


def test_the_clock_stands_while_the_game_is_won(clocked, open_socket):
    tab = open_socket(clocked)
    tab.do("new", rules="classic", deal="2")
    assert not tab.move(*known_game()["moves"])["running"]
    wait_hours(clocked, 3)

    tab.act("undo")
    wait_hours(clocked, 1)

    assert hours_on_the_clock(tab) == 1


def test_the_clock_runs_while_any_tab_is_visible(clocked, open_socket):
    one = open_socket(clocked)
    game = one.do("open")["game"]
    one.move("draw")
    other = open_socket(one.player)
    other.do("open")

    one.do("visible", game=game, visible=False)
    wait_hours(clocked, 1)
    hidden = other.do("visible", game=game, visible=False)
    wait_hours(clocked, 2)
    one.do("visible", game=game, visible=True)
    wait_hours(clocked, 4)

    assert (hidden["version"], hidden["running"]) == (1, False)
    assert hours_on_the_clock(one) == 5


def test_the_clock_stands_once_the_tab_closes_or_shows_another_game(clocked, open_socket):
    tab = open_socket(clocked)
    tab.do("open")
    tab.move("draw")
    tab.do("daily", rules="relaxed")
    wait_hours(clocked, 1)
    assert hours_on_the_clock(tab) == 0

    tab.close()
    wait_until(lambda: "tabs" not in stored_game(clocked, tab)[1])
    wait_hours(clocked, 1)

    assert hours_on_the_clock(open_socket(tab.player)) == 0


def test_hiding_a_game_already_left_does_not_stop_the_one_on_show(clocked, open_socket):
    tab = open_socket(clocked)
    left = tab.do("open")["game"]
    tab.do("new", rules="classic")
    tab.move("draw")

    tab.do("visible", game=left, visible=False)
    wait_hours(clocked, 1)

    assert hours_on_the_clock(tab) == 1


def test_a_tab_leaves_a_game_that_it_entered_without_hearing_so(redis_server, open_socket):
    with Site(redis_url=redis_server.url) as site:
        first = open_socket(site)
        first.do("open")
        first.move("draw")
        first.close()
        wait_until(lambda: "tabs" not in stored_game(site, first)[1])
        tab = open_socket(first.player)
        # A refusal leaves the game in the socket's memory, so that the move needs no read first.
        assert tab.refusal("redo", **first.turn) == "illegal_move"
        tab.do("ping")

        redis_server.stall()
        assert tab.refusal("draw", **first.turn) == "unavailable"
        redis_server.resume()
        wait_until(lambda: "tabs" in stored_game(site, first)[1])
        tab.close()

        assert wait_until(lambda: "running_since_ms" not in stored_game(site, first)[1])


def test_the_clock_stops_when_a_crashed_process_was_last_heard(clocked, open_socket):
    tab = open_socket(clocked)
    tab.do("open")
    tab.move("draw")
    key, game = stored_game(clocked, tab)
    tab.close()
    wait_until(lambda: "tabs" not in stored_game(clocked, tab)[1])
    # What a crash leaves: a visible tab of a process that fell silent two hours into five.
    redis_of(clocked).set(key, json.dumps(game | {"tabs": {"crashed.1": True}}))
    redis_of(clocked).set(keys.worker("crashed"), "", px=in_ms(lifetimes.WORKER) - 3 * HOUR_MS)
    wait_hours(clocked, 5)

    assert hours_on_the_clock(open_socket(tab.player)) == 2
