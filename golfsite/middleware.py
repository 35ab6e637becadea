"""The site's own middleware. It is asynchronous, which spares each request some thread hops."""

import logging
import time
from collections.abc import Awaitable, Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port
from django.utils import translation
from django.utils.cache import patch_vary_headers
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
            response.headers.setdefault("Content-Security-Policy", POLICY + _own_socket(request))
        return response

    return middleware


def _own_socket(request: HttpRequest) -> str:
    """Safari before 15.4 does not count the page's own WebSocket as 'self'."""
    host = request.headers.get("Host", "")
    domain, _ = split_domain_port(host)
    # A policy has no way to write an IPv6 address.
    if not domain or domain.startswith("["):
        return ""
    return f" {'wss' if request.is_secure() else 'ws'}://{host}"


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
def request_language(get_response: Handler) -> Handler:
    """Answer in the language of the address, the player's cookie or Accept-Language, in turn."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        language = translation.get_language_from_request(request, check_path=True)
        with translation.override(language):
            response = await get_response(request)
        response.headers.setdefault("Content-Language", language)
        if not translation.get_language_from_path(request.path_info):
            patch_vary_headers(response, ["Accept-Language"])
            # No cache may reuse it, since the cookie can change the language.
            response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware
