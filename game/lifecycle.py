"""What a web process runs beside its sockets and requests."""

from functools import partial

from django.conf import settings

from game import app
from game.players import maintenance
from game.runtime import background
from game.web.socket.hub import Hub

# Long enough for the connections that have just closed to stop their games' clocks.
_CLEANUP_SECONDS = 3


async def start() -> None:
    """Returns at once, even with Redis down."""
    services = app.services()
    services.get(Hub).listen()
    for task in (maintenance.count_uptime, maintenance.sweep):
        background.keep_running(partial(task, services))
    if settings.GOLF_WORK_AHEAD:
        services.solver.start()
        for feature in app.FEATURES:
            for work in feature.tasks:
                background.keep_running(partial(work, services))


async def stop() -> None:
    services = app.services()
    await services.get(Hub).wait_for_cleanups(_CLEANUP_SECONDS)
    await background.cancel_all()
    await services.redis.close()
