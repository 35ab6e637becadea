"""What a web process runs beside its sockets and requests."""

from collections.abc import Awaitable, Callable
from functools import partial

from game import app
from game.players import maintenance
from game.players.services import Services
from game.runtime import background
from game.web.socket.hub import Hub

# Long enough for the connections that have just closed to stop their games' clocks.
_CLEANUP_SECONDS = 3


async def start() -> None:
    """Returns at once, even with Redis down."""
    services = app.services()
    services.get(Hub).listen()
    tasks: list[Callable[[Services], Awaitable[None]]] = list(maintenance.TASKS)
    if services.works_ahead:
        services.solver.start()
        tasks += [task for feature in app.FEATURES for task in feature.tasks]
    for task in tasks:
        background.keep_running(partial(task, services))


async def stop() -> None:
    services = app.services()
    await services.get(Hub).wait_for_cleanups(_CLEANUP_SECONDS)
    await background.cancel_all()
    await services.redis.close()
