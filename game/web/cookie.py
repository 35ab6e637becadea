"""The player's cookie: a signed Django session that holds their id and a format number.

Cookies ignore ports, so another copy of the site on the same host is sent this one, and cannot
read it. It may be that player's only key, so it is never replaced: the second copy uses a name
of its own.
"""

from collections.abc import Mapping
from typing import Final

from django.conf import settings
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.http import HttpResponse
from django.utils.crypto import salted_hmac

from game.players.ids import is_id

# Tells the page's scripts that the last identity was erased. They delete it.
ERASED: Final = "golf_erased"

_FORMAT: Final = 1


def player_in(cookies: Mapping[str, str]) -> str | None:
    return _player(cookies.get(_name_for(cookies)))


def remember(cookies: Mapping[str, str], response: HttpResponse, player_id: str) -> None:
    name = _name_for(cookies)
    session = SessionStore(cookies.get(name))
    session.update({"format": session.get("format", _FORMAT), "player": player_id})
    session.save()
    _set(response, name, session.session_key or "", httponly=True)


def forget(cookies: Mapping[str, str], response: HttpResponse) -> None:
    response.delete_cookie(_name_for(cookies), samesite="Lax")


def announce_erasure(response: HttpResponse) -> None:
    _set(response, ERASED, "1", httponly=False)


def _name_for(cookies: Mapping[str, str]) -> str:
    usual: str = settings.SESSION_COOKIE_NAME
    own = f"{usual}_{salted_hmac('golf.cookie', usual, algorithm='sha256').hexdigest()[:8]}"
    is_taken = cookies.get(usual) and not _player(cookies[usual])
    return own if is_taken or _player(cookies.get(own)) else usual


def _player(signed: str | None) -> str | None:
    player = SessionStore(signed).get("player") if signed else None
    return player if isinstance(player, str) and is_id(player) else None


def _set(response: HttpResponse, name: str, value: str, *, httponly: bool) -> None:
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=httponly,
        samesite="Lax",
    )
