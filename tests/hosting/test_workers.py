import json
import re
import socket
from types import SimpleNamespace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.players.connection import command
from golfsite.errors import SetupError
from tests.hosting.commands import fetch, golf_in_process, is_healthy
from tests.support.site import Site, is_alive
from tests.support.waiting import free_port, wait_until


def scrape(port):
    families = text_string_to_metric_families(fetch(SimpleNamespace(port=port), "/metrics").text)
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }


@pytest.fixture(scope="module")
def two_workers():
    with Site(workers=2, env={"GOLF_METRICS_ADDRESS": str(free_port())}) as site:
        yield site


def test_workers_share_the_port(two_workers):
    first, second = two_workers.workers()
    for frozen in (first, second):
        frozen.suspend()
        assert is_healthy(two_workers)
        frozen.resume()


def test_metrics_add_up_over_workers_and_outlast_them_as_each_is_replaced(two_workers, new_player):
    site, port = two_workers, int(two_workers.env["GOLF_METRICS_ADDRESS"])
    first, second = site.workers()
    for other in (first, second):
        other.suspend()
        player = new_player(site, moves=3)
        other.resume()
    player.ask({"type": "nonsense", "id": "x"})
    figures = scrape(port)
    assert (figures["golf_sockets"], figures["golf_moves_total"]) == (2, 6)
    assert figures["golf_errors_total bad_message"] == 1
    assert figures["golf_command_seconds_count"] >= 8
    assert "golf_solver_queue" in figures

    # A hint starts the solver process, which must not outlive its worker.
    player.socket.send(json.dumps(command("hint", game=player.replay.game, version=3)))
    solvers = wait_until(lambda: first.children() + second.children(), "a solver")
    first.kill()
    wait_until(lambda: scrape(port)["golf_restarts_total worker"] == 1, "the restart")
    figures = scrape(port)
    assert (figures["golf_sockets"], figures["golf_moves_total"]) == (1, 6)

    second.kill()
    wait_until(lambda: not any(map(is_alive, [first, second, *solvers])), "them all to end")
    player.come_back()
    wait_until(lambda: len(site.workers()) == 2, "two new workers")
    assert re.search(r"was killed by signal 9 .*; replacing it", site.log)


def test_a_metrics_port_in_use_is_named(tmp_path, settings):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        settings.GOLF_METRICS_ADDRESS = "127.0.0.1", port
        with pytest.raises(SetupError, match="GOLF_METRICS_ADDRESS"):
            golf_in_process("serve", "--port", 0, data=tmp_path)
