"""The player's cookie: a ``Credential`` and a format number, signed as a Django session is.

A cookie has no age limit, since the clock that signed it may have been wrong. It is worth whatever
the site still keeps of its player.

Cookies ignore ports, so another copy of the site on the same host is sent this one, and cannot
read it. It may be that player's only key, so it is never replaced: the second copy uses a name
of its own.
"""

from collections.abc import Mapping
from typing import Final

import msgspec
from django.conf import settings
from django.core import signing
from django.http import HttpResponse
from django.utils.crypto import salted_hmac

from game.model.access import Credential
from game.players.ids import is_id

# Tells the page's scripts that the last identity was erased or signed out. They delete it.
ERASED: Final = "golf_erased"

_FORMAT: Final = 1
_SALT: Final = "django.contrib.sessions.backends.signed_cookies"


def credential_in(cookies: Mapping[str, str]) -> Credential | None:
    return _read(cookies.get(_name_for(cookies)))


def remember(cookies: Mapping[str, str], response: HttpResponse, credential: Credential) -> None:
    """Always signs with the current secret key, so a former one can be dropped later."""
    signed = signing.dumps({"format": _FORMAT, **msgspec.to_builtins(credential)}, salt=_SALT)
    _set(response, _name_for(cookies), signed, httponly=True)


def forget(cookies: Mapping[str, str], response: HttpResponse) -> None:
    """A borrowed device goes back to its own player."""
    credential = credential_in(cookies)
    if credential and credential.lender:
        remember(cookies, response, credential.lender)
    else:
        response.delete_cookie(_name_for(cookies), samesite="Lax")


def announce_end(response: HttpResponse, *, is_signed_out: bool) -> None:
    _set(response, ERASED, "signed-out" if is_signed_out else "1", httponly=False)


def _name_for(cookies: Mapping[str, str]) -> str:
    usual: str = settings.SESSION_COOKIE_NAME
    # A name of this site's own may have been derived from a former secret key.
    for name, value in cookies.items():
        if name.startswith(f"{usual}_") and _read(value):
            return name
    if cookies.get(usual) and not _read(cookies[usual]):
        return f"{usual}_{salted_hmac('golf.cookie', usual, algorithm='sha256').hexdigest()[:8]}"
    return usual


def _read(signed: str | None) -> Credential | None:
    try:
        fields = signing.loads(signed or "", salt=_SALT)
        fields.pop("format", None)
        credential = msgspec.convert(fields, Credential)
    except (signing.BadSignature, msgspec.ValidationError):
        return None
    return credential if is_id(credential.player) else None


def _set(response: HttpResponse, name: str, value: str, *, httponly: bool) -> None:
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=httponly,
        samesite="Lax",
    )
