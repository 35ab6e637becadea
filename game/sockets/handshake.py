"""Who may open a socket: a player with the cookie, from one of the site's own pages."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Final
from urllib.parse import urlsplit

from django.conf import settings
from django.http import parse_cookie

from game.players import cookie

PATH: Final = "/ws/play/"

_DEFAULT_PORTS: Final = {"http": 80, "https": 443}


def player_of(scope: Mapping[str, Any]) -> str | None:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    if scope["path"] != PATH:
        return None
    # Channels' own validator ignores the port, and another port's pages are sent the same cookie.
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    own = (f"{scheme}://{headers.get(b'host', '')}", settings.GOLF_PUBLIC_URL or "")
    origin = _address(headers.get(b"origin", ""))
    if origin is None or origin not in map(_address, own):
        return None
    signed = parse_cookie(headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME)
    return cookie.player_in(import_module(settings.SESSION_ENGINE).SessionStore(signed))


def _address(origin: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(origin)
        if parts.scheme not in _DEFAULT_PORTS or not parts.hostname or parts.username is not None:
            return None
        return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS[parts.scheme]
    except ValueError:
        return None
