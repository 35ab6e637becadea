"""What a web process runs beside its sockets and requests."""

import asyncio

from game import background
from game.daily import deals
from game.search import pool
from game.sockets import hub
from game.store import connection

# Long enough for the tabs that have just closed to stop their clocks.
_PARTING_SECONDS = 3

_started_on: asyncio.AbstractEventLoop | None = None


async def start() -> None:
    """Returns at once, even with Redis down. Calling it again does nothing."""
    global _started_on
    if _started_on is not asyncio.get_running_loop():
        _started_on = asyncio.get_running_loop()
        pool.start()
        background.keep_running(hub.listen)
        background.keep_running(deals.keep_ready)


async def stop() -> None:
    await hub.wait_until_seen_out(_PARTING_SECONDS)
    await background.cancel_all()
    await connection.close()
