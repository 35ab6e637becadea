import contextlib
import signal

import pytest
from websockets.frames import Frame, Opcode

from tests.hosting.commands import is_healthy
from tests.hosting.raw_sockets import raw_socket, read_to_the_end
from tests.support.site import Site, is_alive
from tests.support.waiting import wait_until

SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.hosting.timeout_settings", "PYTHONUNBUFFERED": "1"}


@pytest.fixture(scope="module")
def hasty_site():
    with Site(env=SETTINGS) as site:
        yield site


def end_quiet_period(site):
    ended = site.log.count("A quiet period has ended")
    site.workers()[0].send_signal(signal.SIGUSR1)
    wait_until(lambda: site.log.count("A quiet period has ended") > ended, "the timers to run")


def test_pings_end_a_dead_socket_and_spare_a_quiet_one(hasty_site):
    ping, pong = Frame(Opcode.PING, b""), Frame(Opcode.PONG, b"")

    def receives(raw, frame):
        return raw.recv(2) == frame.serialize(mask=False)

    with raw_socket(hasty_site) as dead, raw_socket(hasty_site) as quiet:
        # The handshake counts as a sign of life in the first period.
        end_quiet_period(hasty_site)
        end_quiet_period(hasty_site)
        assert receives(dead, ping)
        assert receives(quiet, ping)
        # The answer to its own ping shows that the server has read the pong.
        quiet.sendall(pong.serialize(mask=True) + ping.serialize(mask=True))
        assert receives(quiet, pong)

        end_quiet_period(hasty_site)
        assert read_to_the_end(dead) == b""
        end_quiet_period(hasty_site)
        assert receives(quiet, ping)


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
    hasty_site.process.send_signal(signal.SIGUSR2)
    wait_until(lambda: not is_alive(hung), "the worker to be killed")
    wait_until(lambda: is_healthy(hasty_site), "a new worker")
    assert "stopped responding" in hasty_site.log
