import json

import pytest

from game.store import keys
from tests.support.site import Site
from tests.support.stored import id_of, redis_of
from tests.support.waiting import wait_until


def test_an_ordinary_move_is_one_round_trip(redis_server, open_socket):
    with Site(redis_url=redis_server.url) as site:
        tab = open_socket(site)
        # A player's first move of the day also counts them among the day's players.
        tab.do("open")
        tab.move("draw")
        tab.do("new", rules="classic", deal="2")
        with redis_of(site).monitor() as monitor:
            tab.move("AC", "draw")
            tab.act("undo")
            redis_server.command("ECHO", "the end")
            seen = []
            while "the end" not in (event := monitor.next_command())["command"]:
                if event["client_type"] != "lua" and id_of(tab.player) in event["command"]:
                    seen.append(event["command"].split()[0])

    assert seen == ["EVALSHA"] * 3


DAMAGE = {
    "not json": lambda game: b"\xff\x00{",
    "cut short": lambda game: json.dumps(game)[:50],
    "wrong type": lambda game: json.dumps(game | {"version": "one"}),
    "two of a card": lambda game: json.dumps(game | {"deck": "AS" * 52}),
    "illegal line": lambda game: json.dumps(game | {"line": "0000", "moves": 4}),
    "moves past the line": lambda game: json.dumps(game | {"moves": 9}),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_corrupt_game_costs_only_that_game(site, tab, damage):
    daily = tab.do("daily", rules="classic")
    broken = tab.do("new", rules="classic", deal="2")
    tab.move("draw")
    key, redis = keys.game(id_of(tab.player), broken["game"]), redis_of(site)

    redis.set(key, damage(json.loads(redis.get(key))), ex=60)
    damaged = redis.dump(key)

    assert tab.refusal("draw") == "not_found"
    assert tab.do("open")["game"] != broken["game"]
    assert tab.do("daily", rules="classic")["game"] == daily["game"]
    assert tab.player.stats()["played"] == 1
    assert redis.dump(key) == damaged


def test_data_of_a_newer_format_is_left_alone(site, tab):
    key, redis = keys.game(id_of(tab.player), tab.do("open")["game"]), redis_of(site)
    redis.set(key, newer := '{"format": 99, "anything": []}', ex=60)

    assert (tab.refusal("draw"), tab.refusal("open", game=None)) == ("unavailable",) * 2
    assert redis.get(key) == newer


def test_play_resumes_by_itself_after_redis_was_down(redis_server, open_socket):
    with Site(redis_url=redis_server.url) as site:
        tab = open_socket(site)
        tab.do("open")
        other = open_socket(tab.player)
        other.do("open")
        tab.move("draw")
        other.push("board")

        redis_server.kill()
        assert tab.refusal("draw") == "unavailable"
        statuses = [tab.player.get(path).status for path in ("/healthz", "/how-to-play/", "/")]
        assert statuses == [503, 200, 200]
        assert open_socket(tab.player).refusal("open") == "unavailable"
        redis_server.start()

        wait_until(lambda: tab.player.get("/healthz").status == 200)
        assert tab.move("draw")["stock"] == 14
        assert other.push("board", lambda push: push["board"]["stock"] == 14)
