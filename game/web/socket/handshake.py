"""Who may open a socket: a player with the cookie, from one of the site's own pages."""

from collections.abc import Mapping
from typing import Any, Final
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from game.model.access import Credential
from game.web import cookie

PATH: Final = "/ws/play/"

_DEFAULT_PORTS: Final = {"http": 80, "https": 443}


def credential_of(scope: Mapping[str, Any]) -> Credential | None:
    headers = _headers(scope)
    if scope["path"] != PATH:
        return None
    # Channels' own validator ignores the port, and another port's pages are sent the same cookie.
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    own = (f"{scheme}://{headers.get(b'host', '')}", settings.GOLF_PUBLIC_URL or "")
    origin = _address(headers.get(b"origin", ""))
    if origin is None or origin not in map(_address, own):
        return None
    return cookie.credential_in(parse_cookie(headers.get(b"cookie", "")))


def language_of(scope: Mapping[str, Any]) -> str:
    """The one that the page names, or else chosen as it is for a page."""
    named: str = parse_qs(scope["query_string"].decode("latin-1")).get("language", [""])[0]
    if named in dict(settings.LANGUAGES):
        return named
    headers, request = _headers(scope), HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", "")
    return get_language_from_request(request)


def _headers(scope: Mapping[str, Any]) -> dict[bytes, str]:
    return {name: value.decode("latin-1") for name, value in scope["headers"]}


def _address(origin: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(origin)
        if parts.scheme not in _DEFAULT_PORTS or not parts.hostname or parts.username is not None:
            return None
        return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS[parts.scheme]
    except ValueError:
        return None
