import pytest

from tests.known import known_game
from tests.support.site import Site
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def machines(redis_cluster):
    first, second = (Site(redis_url=node.url) for node in redis_cluster.nodes[:2])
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
