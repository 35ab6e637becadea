import signal
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from golfsite.server.preflight import connect
from tests.hosting.commands import fetch, golf, is_healthy, refusal
from tests.support.site import Site, is_alive
from tests.support.waiting import wait_until


def wait_for_the_end_of(processes):
    wait_until(lambda: not any(map(is_alive, processes)), "every process to end")


def test_a_confirmed_move_survives_kill_9_of_the_server_and_its_redis(own_site, new_player):
    player = new_player(own_site)
    own_site.kill()
    own_site.start()
    player.come_back()
    assert player.get("/api/stats/")["classic"]["played"] == 1


def test_nothing_outlives_a_supervisor_that_is_killed(own_site, new_player):
    player = new_player(own_site)
    family = own_site.processes()
    assert own_site.redis_process() in family
    own_site.process.kill()
    own_site.process.wait()
    wait_for_the_end_of(family)
    own_site.start()
    player.come_back()


def test_a_redis_left_behind_by_everything_is_replaced(own_site, new_player):
    player = new_player(own_site)
    orphan = own_site.redis_process()
    for process in reversed(own_site.processes()[1:]):
        if process.name() == "sh":
            process.kill()
    own_site.process.kill()
    own_site.process.wait()
    wait_until(lambda: _is_free(own_site.port), "the worker to end")
    assert is_alive(orphan)
    own_site.start()
    wait_for_the_end_of([orphan])
    player.come_back()


def _is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl-C"])
def test_a_stop_is_clean_and_tells_players_to_come_back(number, own_site, new_player):
    player = new_player(own_site)
    family = own_site.processes()
    own_site.process.send_signal(number)
    with pytest.raises(ConnectionClosed) as closed:
        player.socket.recv(60)
    assert closed.value.rcvd.code == 1012
    assert own_site.process.wait(60) == 0
    wait_for_the_end_of(family)
    assert "ERROR" not in own_site.log
    assert "Traceback" not in own_site.log
    own_site.start()
    player.come_back()


def test_workers_share_the_port_and_each_is_replaced(new_player):
    with Site(workers=2) as site:
        player = new_player(site)
        first, second = site.workers()
        for frozen in (first, second):
            frozen.suspend()
            assert is_healthy(site)
            frozen.resume()
        solvers = first.children() + second.children()
        first.kill()
        second.kill()
        wait_for_the_end_of([first, second, *solvers])
        player.come_back()
        wait_until(lambda: len(site.workers()) == 2, "two new workers")
        assert "was killed by signal 9; replacing it" in site.log


def test_a_worker_that_hangs_is_replaced(new_player):
    with Site(env={"DJANGO_SETTINGS_MODULE": "tests.hosting.impatient_settings"}) as site:
        (hung,) = site.workers()
        hung.suspend()
        wait_for_the_end_of([hung])
        assert is_healthy(site)
        assert "stopped responding" in site.log


def test_redis_is_replaced_and_play_resumes_on_the_same_socket(own_site, new_player):
    player = new_player(own_site)
    first = own_site.redis_process()
    first.kill()
    wait_for_the_end_of([first])
    player.move()
    assert own_site.redis_process() not in (None, first)


@pytest.mark.parametrize(
    "tail",
    [
        b"*3\r\n$3\r\nSET\r\n$6\r\ngo",
        b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSE",
        b"*3\r\n$3" + bytes(70_000),
    ],
    ids=["half a command", "half a transaction", "unwritten blocks"],
)
def test_a_log_with_a_torn_tail_loses_no_confirmed_move(tail, own_site, new_player):
    player = new_player(own_site)
    own_site.kill()
    (log,) = own_site.data_dir.glob("redis/appendonlydir/*.incr.aof")
    log.write_bytes(log.read_bytes() + tail)
    own_site.start()
    player.come_back()


def test_a_log_damaged_within_stops_the_start_and_is_left_alone(own_site, new_player):
    new_player(own_site)
    own_site.kill()
    (log,) = own_site.data_dir.glob("redis/appendonlydir/*.incr.aof")
    damaged = log.read_bytes().replace(b"*1\r\n$4\r\nEXEC", b"garbage-here", 1)
    log.write_bytes(damaged)
    message = refusal(golf("serve", "--port", 0, GOLF_DATA_DIR=own_site.data_dir))
    assert "-check-aof --fix" in message
    assert log.read_bytes() == damaged


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = refusal(golf("serve", "--port", port, GOLF_DATA_DIR=tmp_path))
    assert f"Port {port} is already in use" in message


def test_a_second_serve_on_one_data_folder_is_refused_and_harms_nothing(site, new_player):
    player, redis = new_player(site), site.redis_process()
    message = refusal(golf("serve", "--port", 0, GOLF_DATA_DIR=site.data_dir))
    assert "Another golf serve" in message
    player.move()
    assert site.redis_process() == redis


def test_a_data_folder_may_have_any_name(tmp_path, new_player):
    folder = tmp_path / "a 50% 'odd' é#?"
    for data in (folder, folder / ("long" * 30)):
        with Site(data_dir=data) as site:
            new_player(site)
            assert site.stop() == 0


def test_the_private_redis_is_durable_and_off_the_network(site):
    server = site.redis_process()
    assert server.net_connections("inet") == []
    with connect(site.redis_url) as client:
        assert client.config_get("append*").items() >= {
            ("appendonly", "yes"),
            ("appendfsync", "always"),
        }


def test_the_site_starts_before_its_outside_redis(redis_server, new_player):
    redis_server.stop()
    with Site(redis_url=redis_server.url) as site:
        assert "does not answer" in site.log
        assert fetch(site, "/how-to-play/").status == 200
        assert not is_healthy(site)
        redis_server.start()
        wait_until(lambda: is_healthy(site), "the site to notice")
        new_player(site)


def test_two_machines_need_only_the_same_redis_and_secret(redis_server, new_player):
    with Site(redis_url=redis_server.url) as one, Site(redis_url=redis_server.url) as other:
        player = new_player(one)
        player.come_back(other)
        player.come_back(one)
