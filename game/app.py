"""The composition root: finds the features, and builds each process's services from settings."""

import asyncio
import pkgutil
from collections.abc import Awaitable, Callable
from functools import lru_cache
from importlib import import_module
from typing import Final

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

from game import features
from game.analysis.pool import SolverPool
from game.players.services import Services
from game.store.client import RedisClient
from game.web.core import CORE
from game.web.feature import Feature
from game.web.socket.consumer import PlayConsumer
from game.web.socket.router import Router
from game.web.wording import catalog

FEATURES: Final[list[Feature]] = [
    CORE,
    *(
        import_module(f"{features.__name__}.{folder.name}.feature").FEATURE
        for folder in pkgutil.iter_modules(features.__path__)
    ),
]
LISTENERS: Final = [feature.listener for feature in FEATURES]
ROUTER: Final = Router(handler for feature in FEATURES for handler in feature.handlers)

for _feature in FEATURES:
    for _wording in _feature.wording:
        catalog.register(_wording)

_Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


def services() -> Services:
    return _services_on(asyncio.get_running_loop())


@lru_cache(maxsize=1)
def _services_on(loop: asyncio.AbstractEventLoop) -> Services:
    """Connections and tasks belong to one event loop. A web process has only one."""
    return Services(
        clock=settings.GOLF_CLOCK,
        random=settings.GOLF_RANDOM,
        redis=RedisClient(settings.REDIS_URLS),
        solver=SolverPool(settings.GOLF_SOLVER_PROCESSES),
        listeners=LISTENERS,
        works_ahead=settings.GOLF_WORK_AHEAD,
        rate_limits=settings.GOLF_RATE_LIMITS,
        public_names=settings.GOLF_PUBLIC_NAMES,
    )


@async_only_middleware
def attach_services(get_response: _Handler) -> _Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        vars(request)["services"] = services()
        return await get_response(request)

    return middleware


socket_application: Final = PlayConsumer.as_asgi(get_services=services, router=ROUTER)
