"""What tells a host that the site is not working."""

import logging
import time
from functools import lru_cache
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.model.errors import RefusalError
from game.web.socket import handshake
from game.web.views.decorators import services_of

log = logging.getLogger(__name__)


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    try:
        # A write, not a ping: a Redis that is full or read-only still answers pings.
        await services_of(request).worker.heartbeat()
    except RefusalError:
        return HttpResponse("Redis is unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
@never_cache
async def socket_without_upgrade(request: HttpRequest) -> HttpResponse:
    """Where a handshake ends up when a proxy has dropped its Upgrade header."""
    log_failed_upgrade()
    text = "This address takes a WebSocket.\n"
    return HttpResponse(text, content_type="text/plain", status=HTTPStatus.UPGRADE_REQUIRED)


def log_failed_upgrade() -> None:
    _log_once(minute=int(time.monotonic() // 60))


@lru_cache(maxsize=1)
def _log_once(minute: int) -> None:
    log.warning(
        "A browser can load pages but cannot open its WebSocket. If this goes on, check that the "
        "proxy passes the Upgrade, Connection and Host headers for %s (see docs/operations.md).",
        handshake.PATH,
    )


urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path(handshake.PATH.removeprefix("/"), socket_without_upgrade),
]
