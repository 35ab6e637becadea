import contextlib

import pytest
from websockets.frames import Frame, Opcode

from tests.hosting.commands import is_healthy
from tests.hosting.raw_sockets import raw_socket, read_to_the_end
from tests.support.site import Site, is_alive
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def hasty_site():
    with Site(env={"DJANGO_SETTINGS_MODULE": "tests.hosting.short_timeout_settings"}) as site:
        yield site


def test_pings_end_a_dead_socket_and_spare_a_quiet_one(hasty_site, new_player):
    quiet = new_player(hasty_site)
    ping = Frame(Opcode.PING, b"").serialize(mask=False)
    with raw_socket(hasty_site) as dead:
        assert dead.recv(len(ping)) == ping
        # By the time that this one ends too, the quiet one has outlived several pings.
        with raw_socket(hasty_site) as later:
            assert read_to_the_end(later) == ping
        assert read_to_the_end(dead) == b""
    quiet.move()


def test_a_socket_whose_buffer_stays_full_is_dropped(hasty_site):
    # Their answers overfill the buffers, but stay within the limit on the backlog.
    pings = Frame(Opcode.PING, b"x" * 125).serialize(mask=True) * 4000
    with raw_socket(hasty_site) as raw:
        with contextlib.suppress(ConnectionError):
            raw.sendall(pings)
        wait_until(lambda: "was not reading" in hasty_site.log, "the socket to be dropped")
        assert len(read_to_the_end(raw)) < len(pings) / 2


def test_a_worker_that_hangs_is_replaced(hasty_site):
    (hung,) = hasty_site.workers()
    hung.suspend()
    wait_until(lambda: not is_alive(hung), "the worker to be killed")
    wait_until(lambda: is_healthy(hasty_site), "a new worker")
    assert "stopped responding" in hasty_site.log
