"""The site's own middleware. It is asynchronous, which spares each request some thread hops."""

import logging
import time
from collections.abc import Awaitable, Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

from golfsite.logs import route_of

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

logger = logging.getLogger("golfsite.access")

# default-src is not 'none', because some browsers judge the cards' external <use> by it.
POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "object-src 'none'; frame-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; connect-src 'self'"
)


@async_only_middleware
def content_security_policy(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        # Django's debug pages are styled inline.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


@async_only_middleware
def access_log(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        response = await get_response(request)
        status = response.status_code
        routine = request.path == "/healthz" and status == 200
        logger.log(
            logging.DEBUG if routine else logging.INFO,
            "%.10s %s %d %.0f ms",
            request.method,
            route_of(request),
            status,
            (time.perf_counter() - started) * 1000,
        )
        return response

    return middleware


@async_only_middleware
def private_by_default(get_response: Handler) -> Handler:
    """No cache may reuse a reply unless its view says so: a cookie can change the language."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware
