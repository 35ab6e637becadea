import socket
from types import SimpleNamespace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from golfsite.errors import SetupError
from tests.hosting.commands import fetch, golf_in_process
from tests.support.site import Site
from tests.support.waiting import free_port, wait_until


def scrape(port):
    families = text_string_to_metric_families(fetch(SimpleNamespace(port=port), "/metrics").text)
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }


def test_metrics_add_up_over_workers_and_outlast_one(new_player):
    port = free_port()
    with Site(workers=2, env={"GOLF_METRICS_ADDRESS": str(port)}) as site:
        workers = site.workers()
        for other in workers:
            other.suspend()
            player = new_player(site, moves=3)
            other.resume()
        player.ask({"type": "nonsense", "id": "x"})
        figures = scrape(port)
        assert (figures["golf_sockets"], figures["golf_moves_total"]) == (2, 6)
        assert figures["golf_errors_total bad_message"] == 1
        assert figures["golf_command_seconds_count"] >= 8
        assert "golf_solver_queue" in figures

        workers[0].kill()
        wait_until(lambda: scrape(port)["golf_restarts_total worker"] == 1, "the restart")
        figures = scrape(port)
        assert (figures["golf_sockets"], figures["golf_moves_total"]) == (1, 6)


def test_a_metrics_port_in_use_is_named(tmp_path, settings):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        settings.GOLF_METRICS_ADDRESS = "127.0.0.1", port
        with pytest.raises(SetupError, match="GOLF_METRICS_ADDRESS"):
            golf_in_process("serve", "--port", 0, data=tmp_path)
