from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.players.connection import command
from benchmarks.players.replay import board_of
from tests.hosting.commands import fetch, is_healthy
from tests.support.redis_servers import RedisServer
from tests.support.site import Site
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def server():
    with RedisServer() as running:
        yield running


@pytest.fixture(scope="module")
def troubled(server):
    with Site(redis_url=server.url) as site:
        yield site
        assert "Traceback" not in site.log


def test_a_stalled_redis_means_unavailable_and_the_move_then_counts_once(
    server, troubled, new_player
):
    player = new_player(troubled)
    action, frame = player.next_move()
    server.stall()
    try:
        # Together, because each waits for the same timeout.
        with ThreadPoolExecutor() as pool:
            health = pool.submit(fetch, troubled, "/healthz")
            guide = pool.submit(fetch, troubled, "/how-to-play/")
            assert player.ask(frame)["code"] == "unavailable"
        assert player.ask(command("ping"))["type"] == "pong"
        assert (health.result().status, guide.result().status) == (503, 200)
    finally:
        server.resume()
    player.replay.confirm(action, board_of(player.insist(frame)))
    player.come_back()


def test_a_full_redis_refuses_moves_whole_and_loses_nothing(server, troubled, new_player):
    player = new_player(troubled)
    before = player.get("/api/stats/")
    server.command("CONFIG", "SET", "maxmemory", 1)
    try:
        assert player.ask(player.next_move()[1])["code"] == "unavailable"
        assert player.ask(command("new", rules="relaxed"))["code"] == "unavailable"
        assert fetch(troubled, "/healthz").status == 503
        assert fetch(troubled, "/").status in (200, 503)
    finally:
        server.command("CONFIG", "SET", "maxmemory", 0)
    wait_until(lambda: is_healthy(troubled), "the site to recover")
    player.come_back()
    assert player.get("/api/stats/") == before


def test_a_flushed_script_cache_goes_unnoticed(server, troubled, new_player):
    player = new_player(troubled)
    for _ in range(3):
        server.command("SCRIPT", "FLUSH")
        action, frame = player.next_move()
        player.replay.confirm(action, board_of(player.ask(frame)))


@pytest.mark.parametrize("damage", [b"\xff\x00", b'{"format":1}', b"[]"])
def test_a_corrupt_saved_game_costs_that_game_only(damage, server, troubled, new_player):
    player, neighbour = new_player(troubled), new_player(troubled)
    before = player.get("/api/stats/")
    (key,) = server.command("KEYS", f"golf:*game:{player.replay.game}")
    server.command("SET", key, damage)
    assert player.ask(player.next_move()[1])["code"] == "not_found"
    assert board_of(player.ask(command("open")))["game"] != player.replay.game
    assert player.get("/api/stats/") == before
    neighbour.come_back()
