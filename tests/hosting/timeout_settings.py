"""Settings for a site whose timeouts run out only when a test sends a signal."""

import asyncio
import gc
import signal

from golfsite.server import supervisor
from golfsite.server.daphne import websocket
from tests.support.site_settings import *  # noqa: F403

_AN_HOUR = (3600, 3600)


def _end_quiet_period():
    websocket.QUIET_SECONDS = (0, 0)
    for each in gc.get_objects():
        if type(each) is websocket.GuardedSocket and each.state == each.STATE_OPEN:
            each._idle_timer.cancel()
            each._start_idle_timer()
    websocket.QUIET_SECONDS = _AN_HOUR
    asyncio.get_running_loop().call_later(0, print, "A quiet period has ended")


def _lose_patience_with_workers(*_):
    supervisor.HUNG_SECONDS = 2


websocket.FULL_BUFFER_SECONDS = 0.3
websocket.QUIET_SECONDS = _AN_HOUR
signal.signal(
    signal.SIGUSR1, lambda *_: asyncio.get_event_loop().call_soon_threadsafe(_end_quiet_period)
)
signal.signal(signal.SIGUSR2, _lose_patience_with_workers)
