import pytest
from redis.crc import key_slot

from game.model.errors import UnavailableError
from game.store import pipelined_connection
from game.store.client import RedisClient
from tests.known import known_game
from tests.support.site import SHARED_SITE_START, Site
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def machines(redis_cluster):
    first = Site(redis_url=redis_cluster.nodes[0].url, clock=True)
    first.set_time(SHARED_SITE_START)
    clock = {"TEST_CLOCK_FILE": first.env["TEST_CLOCK_FILE"]}
    second = Site(redis_url=redis_cluster.nodes[1].url, env=clock)
    with first, second:
        yield first, second


def test_games_and_pushes_work_on_every_node(machines, redis_cluster, open_socket):
    for _ in range(12):
        tab = open_socket(machines[0])
        tab.do("new", rules="classic", deal="2")
        other = open_socket(tab.player.on(machines[1]))
        other.do("open")

        tab.move(*known_game()["moves"])

        assert other.push("board", lambda push: push["board"]["status"] == "won")
        assert other.player.stats()["won"] == 1
    assert all(node.command("DBSIZE") for node in redis_cluster.nodes)


def test_leaderboards_work_on_a_cluster(machines, open_socket):
    watcher = open_socket(machines[1])
    day = watcher.do("watch")["date"]
    tabs = [open_socket(machines[0]) for _ in range(4)]

    for number, tab in enumerate(tabs):
        tab.player.post("/api/name/", {"name": f"Player {number}"})
        tab.do("daily", rules="relaxed", date=day)
        tab.play_greedily()
    tabs[0].player.post("/api/erase/")

    def names_in(push):
        return sorted(row["name"] for row in push["deals"]["relaxed"]["clean"])

    assert watcher.push("standings", lambda push: names_in(push) == [f"Player {n}" for n in "123"])


def test_rounds_work_on_a_cluster(machines, open_socket):
    host, friend = map(open_socket, machines)
    code = host.do("round", rules="classic", holes=1)["round"]

    friend.do("join", round=code)
    friend.do("tee", round=code)
    friend.act("hand_in")

    assert host.push("scorecard", lambda card: card["players"][-1]["strokes"] == [35])


def test_play_resumes_after_a_node_restarts(machines, redis_cluster, open_socket):
    tabs = [open_socket(machines[0]) for _ in range(6)]
    others = [open_socket(tab.player.on(machines[1])) for tab in tabs]
    for tab in tabs + others:
        tab.do("open")

    redis_cluster.nodes[0].kill()
    redis_cluster.nodes[0].start()
    wait_until(redis_cluster.is_healthy)

    for tab, other in zip(tabs, others, strict=True):
        command = {"id": "after", **tab.turn}
        wait_until(lambda: tab.ask("draw", **command)["type"] == "board")  # noqa: B023
        assert other.push("board", lambda push: push["board"]["stock"] == 15)


@pytest.fixture
async def redis(redis_cluster):
    client = RedisClient([redis_cluster.url])
    yield client
    await client.close()


def owner_of(cluster, slot):
    ranges = cluster.nodes[0].command("CLUSTER", "SLOTS")
    (port,) = (owner[1] for low, high, owner in ranges if low <= slot <= high)
    return next(node for node in cluster.nodes if node.port == port)


async def test_a_command_that_timed_out_is_not_sent_again(redis, redis_cluster, monkeypatch):
    node = owner_of(redis_cluster, key_slot(b"golf:charged"))
    await redis.call("SET", "golf:charged", 0)
    monkeypatch.setattr(pipelined_connection, "TIMEOUT_SECONDS", 0.3)

    node.stall()
    try:
        with pytest.raises(UnavailableError):
            await redis.call("INCR", "golf:charged")
    finally:
        node.resume()

    wait_until(lambda: node.command("GET", "golf:charged") != b"0")
    assert node.command("GET", "golf:charged") == b"1"


async def test_a_slot_is_followed_while_it_moves_to_another_node(redis, redis_cluster):
    key, slot = "golf:{moving}", key_slot(b"golf:{moving}")
    source = owner_of(redis_cluster, slot)
    target = next(node for node in redis_cluster.nodes if node is not source)
    source_id, target_id = (node.command("CLUSTER", "MYID") for node in (source, target))
    assert await redis.call("GET", key) is None

    target.command("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
    source.command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
    assert await redis.call("INCR", key) == 1
    for node in (target, *redis_cluster.nodes):
        node.command("CLUSTER", "SETSLOT", slot, "NODE", target_id)

    assert await redis.call("INCR", key) == 2
    assert target.command("GETDEL", key) == b"2"


async def test_a_scan_covers_every_node(redis):
    keys = {f"golf:scanned:{number}" for number in range(30)}
    for key in keys:
        await redis.call("SET", key, "", "EX", 600)

    assert {key async for batch in redis.scan("golf:scanned:*") for key in batch} == keys
