import contextlib

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from game.features.rounds.model import NEW_ROUNDS
from game.model import limits
from tests.known import known_game
from tests.support.client import Player
from tests.support.site import Site
from tests.support.stored import redis_of


@pytest.fixture(scope="module")
def _limited_site():
    with Site(env={"GOLF_RATE_LIMITS": ""}) as running:
        yield running


@pytest.fixture
def limited(_limited_site):
    redis = redis_of(_limited_site)
    for key in redis.scan_iter("golf:limit:*"):
        redis.delete(key)
    return _limited_site


def use_up(site, limit):
    """Bring this limit's counters to their allowance, as so much play would."""
    redis = redis_of(site)
    counters = list(redis.scan_iter(f"golf:limit:{limit.name}:*"))
    assert counters
    for key in counters:
        assert "127.0.0.1" not in key
        redis.set(key, limit.allowance, keepttl=True)


@contextlib.contextmanager
def solver_frozen(site):
    """Yields the process for short searches, whose child does the long ones."""
    solver, _ = (each for each in site.processes() if "game.analysis.process" in each.cmdline())
    solver.suspend()
    try:
        yield solver
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            solver.resume()


def test_a_classroom_playing_flat_out_meets_no_limit(limited, open_socket):
    for _ in range(30):
        tab = open_socket(limited)
        tab.do("new", rules="classic", deal="2")
        assert tab.move(*known_game()["moves"])["status"] == "won"


def test_a_flood_is_refused_and_others_play_on(limited, open_socket):
    flooder, bystander = open_socket(limited), open_socket(limited)
    bystander.do("open")

    sent = [flooder.send("ping") for _ in range(2 * limits.COMMAND_BURST)]

    assert bystander.move("draw")["moves"] == 1
    codes = [flooder.reply(each).get("code") for each in sent]
    assert set(codes[: limits.COMMAND_BURST]) == {None}
    assert set(codes) == {None, "rate_limited"}


def test_one_socket_too_many_is_told_why(limited, open_socket):
    player = Player(limited)
    tabs = [open_socket(player) for _ in range(limits.SOCKETS_A_PLAYER)]
    for tab in tabs:
        tab.do("ping")

    extra = open_socket(player)

    assert extra.push("error")["code"] == "rate_limited"
    with pytest.raises(ConnectionClosed, match="4429"):
        extra.push("board")
    assert tabs[0].do("open")["moves"] == 0


def test_past_the_limit_on_new_players_old_ones_play_on(limited, open_socket):
    regular, newcomer = open_socket(limited), open_socket(limited)
    regular.do("open")

    use_up(limited, limits.NEW_PLAYERS)

    reply = newcomer.ask("open")
    assert (reply["code"], reply["message"][-8:]) == ("rate_limited", "minutes.")
    assert regular.do("new", rules="classic")["moves"] == 0


@pytest.mark.parametrize(
    ("limit", "kind"),
    [
        *((limit, "new") for limit in limits.GAMES),
        *((limit, "round") for limit in NEW_ROUNDS),
        *((limit, "hint") for limit in limits.SEARCHES),
    ],
)
def test_past_a_limit_the_game_in_hand_goes_on(limited, open_socket, limit, kind):
    tab = open_socket(limited)
    tab.do("open")
    tab.act(kind, rules="classic", holes=1)

    use_up(limited, limit)

    assert tab.refusal(kind, rules="classic", holes=1) == "rate_limited"
    assert tab.move("draw")["moves"] == 1


@pytest.mark.parametrize(
    ("limit", "path"),
    [
        (limits.RENAMES, "name"),
        (limits.TRANSFER_LINKS, "transfer"),
        (limits.TRANSFER_ATTEMPTS, "transfer/redeem"),
    ],
)
def test_requests_are_limited(limited, limit, path):
    player, body = Player(limited), {"name": "Again", "code": "wrong"}

    statuses = [player.post(f"/api/{path}/", body).status for _ in range(limit.allowance + 1)]

    assert statuses.index(429) == limit.allowance


def test_a_player_can_wait_for_only_so_many_searches(limited, open_socket):
    tab = open_socket(limited)
    tab.do("open")
    tab.act("hint")
    with solver_frozen(limited):
        waiting = [tab.send("hint", **tab.turn) for _ in range(limits.SEARCHES_AT_ONCE_A_PLAYER)]

        assert tab.refusal("hint") == "rate_limited"
        # The first hint may have been slow enough to report its progress too.
        assert tab.push("working", lambda push: push["command"] in waiting)["done"] == 0
        assert tab.move("draw")["moves"] == 1

    assert {tab.reply(each)["type"] for each in waiting} == {"hint"}


def test_a_school_that_asks_for_hints_together_is_queued(limited, open_socket):
    pupils = [open_socket(limited) for _ in range(60)]
    for pupil in pupils:
        pupil.do("new", rules="classic", deal="2")
    pupils[0].act("winnable")
    with solver_frozen(limited):
        asked = [pupil.send("winnable", **pupil.turn) for pupil in pupils]
        pupils[-1].push("working")

    replies = [pupil.reply(each)["type"] for pupil, each in zip(pupils, asked, strict=True)]
    assert set(replies) == {"verdict"}


def test_a_dead_solver_is_replaced(limited, open_socket):
    tab = open_socket(limited)
    tab.do("open")
    first = tab.act("hint")

    with solver_frozen(limited) as solver:
        lost = tab.send("hint", **tab.turn)
        tab.push("working")
        solver.kill()

    assert tab.reply(lost)["code"] == "unavailable"
    assert tab.act("hint")["move"] == first["move"]


@pytest.mark.parametrize(
    ("address", "network"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:aaaa::1", "2001:db8:1:2::/64"),
    ],
)
def test_an_ipv6_household_is_one_address(address, network):
    assert limits.network_of(address) == network
