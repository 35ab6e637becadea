import signal
import socket

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from golfsite.embedded.aof import AppendOnlyFiles
from golfsite.embedded.server import running
from golfsite.errors import SetupError
from golfsite.external.nodes import connect
from tests.hosting.commands import golf, golf_in_process, is_healthy, refusal
from tests.hosting.conftest import ODD_NAME
from tests.hosting.old_data import write_data_folder
from tests.support.site import is_alive
from tests.support.waiting import wait_until


def wait_for_the_end_of(processes):
    wait_until(lambda: not any(map(is_alive, processes)), "every process to end")


def test_nothing_outlives_a_supervisor_that_is_killed(breakable_site, new_player):
    player = new_player(breakable_site)
    # With Redis gone, a worker would spend seconds on trying to close an open game.
    player.socket.close()
    assert is_healthy(breakable_site)
    family = breakable_site.processes()
    assert breakable_site.redis_process() in family
    breakable_site.process.kill()
    breakable_site.process.wait()
    wait_for_the_end_of(family)
    breakable_site.start()
    player.come_back()


def test_a_redis_left_behind_by_everything_is_replaced(breakable_site, new_player):
    player = new_player(breakable_site)
    orphan = breakable_site.redis_process()
    for process in reversed(breakable_site.processes()[1:]):
        if process.name() == "sh":
            process.kill()
    breakable_site.process.kill()
    breakable_site.process.wait()
    wait_until(lambda: _is_free(breakable_site.port), "the worker to end")
    assert is_alive(orphan)
    breakable_site.start()
    wait_for_the_end_of([orphan])
    player.come_back()


def _is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl-C"])
def test_a_stop_is_clean_and_tells_players_to_come_back(number, breakable_site, new_player):
    player = new_player(breakable_site)
    family, logged = breakable_site.processes(), len(breakable_site.log)
    breakable_site.process.send_signal(number)
    with pytest.raises(ConnectionClosed) as closed:
        player.socket.recv(60)
    assert closed.value.rcvd.code == 1012
    assert breakable_site.process.wait(60) == 0
    wait_for_the_end_of(family)
    assert "ERROR" not in breakable_site.log[logged:]
    assert "Traceback" not in breakable_site.log[logged:]
    breakable_site.start()
    player.come_back()


def test_redis_is_replaced_and_play_resumes_on_the_same_socket(breakable_site, new_player):
    player = new_player(breakable_site)
    first = breakable_site.redis_process()
    first.kill()
    wait_for_the_end_of([first])
    player.move()
    assert breakable_site.redis_process() not in (None, first)


def test_kill_9_loses_no_confirmed_move_even_if_it_tears_the_log(breakable_site, new_player):
    player, redis = new_player(breakable_site), breakable_site.redis_process()
    for tail in (b"*3\r\n$3\r\nSET\r\n$6\r\ngo", b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSE"):
        redis.suspend()
        wait_until(lambda: redis.status() == psutil.STATUS_STOPPED, "Redis to freeze")  # noqa: B023
        append_to_log(breakable_site, tail)
        redis.kill()
        player.come_back()
        redis = breakable_site.redis_process()
    breakable_site.kill()
    append_to_log(breakable_site, b"*3\r\n$3" + bytes(70_000))
    breakable_site.start()
    player.come_back()
    assert player.get("/api/stats/")["classic"]["played"] == 1


def append_to_log(site, tail):
    with AppendOnlyFiles(site.data_dir).listed()[-1].open("ab") as log:
        log.write(tail)


def test_a_log_damaged_within_stops_the_start_and_is_left_alone(tmp_path):
    folder = write_data_folder(tmp_path, [("MULTI",), ("SET", "golf:a", 1), ("EXEC",)] * 2)
    log = folder / "appendonly.aof.1.incr.aof"
    damaged = log.read_bytes().replace(b"*1\r\n$4\r\nEXEC", b"garbage-here", 1)
    log.write_bytes(damaged)
    message = refusal(golf("serve", "--port", 0, GOLF_DATA_DIR=tmp_path))
    assert "-check-aof --fix" in message
    assert log.read_bytes() == damaged


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SetupError, match=f"Port {port} is already in use"):
            golf_in_process("serve", "--port", port, data=tmp_path)


def test_a_second_serve_on_one_data_folder_is_refused_and_harms_nothing(site, new_player):
    player, redis = new_player(site), site.redis_process()
    with pytest.raises(SetupError, match="Another golf serve"):
        golf_in_process("serve", "--port", 0, data=site.data_dir)
    player.move()
    assert site.redis_process() == redis


def test_a_data_folder_may_have_any_name(breakable_site, tmp_path, new_player):
    assert breakable_site.data_dir.name == ODD_NAME
    new_player(breakable_site)
    with running(tmp_path / ODD_NAME / ("long" * 30)) as server, connect(server.url) as client:
        assert client.ping()
    assert not server.socket.parent.exists()


def test_the_private_redis_is_durable_and_off_the_network(site):
    server = site.redis_process()
    assert server.net_connections("inet") == []
    with connect(site.redis_url) as client:
        assert client.config_get("append*").items() >= {
            ("appendonly", "yes"),
            ("appendfsync", "always"),
        }


def test_two_machines_need_only_the_same_redis_and_secret(site, second_machine, new_player):
    player = new_player(site)
    player.come_back(second_machine)
    player.come_back(site)
