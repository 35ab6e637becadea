"""What views have in common: the caller, the cookie, and refusals as pages or as JSON."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, Final, TypeAlias, TypeVar, cast

import msgspec
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, RawPostDataException
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from game.engine.errors import MessageError
from game.model.access import Credential
from game.model.errors import (
    BadMessageError,
    ErasedError,
    NotAllowedError,
    RefusalError,
    SignedOutError,
)
from game.players import devices, ids
from game.players.caller import Caller
from game.players.services import Services
from game.web import cookie
from game.web.refusals import as_refusal
from game.web.views import errors
from game.web.wording.catalog import encoder, word

S = TypeVar("S", bound=msgspec.Struct)
View: TypeAlias = Callable[..., Coroutine[Any, Any, HttpResponse]]
CallerView: TypeAlias = Callable[
    Concatenate[HttpRequest, Caller, ...], Coroutine[Any, Any, HttpResponse]
]

# The page is worth more to the player than the renewal, which the socket repeats.
_RENEWAL_SECONDS: Final = 0.5
# The last is a multipart body, which the CSRF check has already consumed.
_UNREADABLE_REQUEST: Final = (
    BadRequest,
    SuspiciousOperation,
    MultiPartParserError,
    RawPostDataException,
)


class PageProblemError(Exception):
    """Shown as an error page by ``player_page`` and ``public_page``."""

    def __init__(self, heading: str, cause: MessageError, status: int = 404) -> None:
        super().__init__(heading)
        self.context = {"heading": heading, "message": word(cause.message)}
        self.status = status


def services_of(request: HttpRequest) -> Services:
    """``game.app.attach_services`` puts them there."""
    return cast(Services, vars(request)["services"])


async def caller_of(request: HttpRequest) -> Caller:
    """Without a cookie, or with one that was signed out, a player who has nothing stored."""
    with suppress(SignedOutError):
        if credential := cookie.credential_in(request.COOKIES):
            return _caller(request, await devices.identify(services_of(request), credential))
    return _caller(request, None)


def _caller(request: HttpRequest, credential: Credential | None) -> Caller:
    credential = credential or Credential(player=ids.new_player_id())
    caller = Caller(services_of(request), credential.player, request.META.get("REMOTE_ADDR", ""))
    caller.store.credential = credential
    return caller


def json_response(body: object, status: int = 200) -> HttpResponse:
    content = encoder(get_language()).encode(body)
    return HttpResponse(content, content_type="application/json", status=status)


def posted_text(request: HttpRequest, field: str) -> str:
    try:
        value = msgspec.json.decode(request.body, type=dict[str, Any]).get(field)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        value = None
    if not isinstance(value, str):
        raise BadMessageError("missing_field", field=field)
    return value


def posted(request: HttpRequest, fields: type[S]) -> S:
    try:
        return msgspec.json.decode(request.body or b"{}", type=fields)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadMessageError("wrong_field", detail=str(error)[:200]) from None


def public_api(view: View) -> View:
    """JSON for anyone. Any exception becomes a JSON refusal."""

    @never_cache
    @wraps(view)
    async def endpoint(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return await view(request, **parts)
        except _UNREADABLE_REQUEST:
            return errors.bad_request(request)
        except Exception as error:
            refusal = as_refusal(error)
            body = {"code": refusal.code, "message": refusal.message}
            return json_response(body, refusal.http_status)

    return endpoint


def player_api(view: CallerView) -> View:
    """JSON for a player with the cookie."""

    @public_api
    @wraps(view)
    async def endpoint(request: HttpRequest, **parts: str) -> HttpResponse:
        credential = cookie.credential_in(request.COOKIES)
        if credential is None:
            raise NotAllowedError("needs_cookie")
        credential = await devices.identify(services_of(request), credential)
        return await view(request, _caller(request, credential), **parts)

    return endpoint


def public_page(view: View) -> View:
    """A page that sets no cookie. A refusal or a PageProblemError becomes an error page."""

    @require_safe
    @wraps(view)
    async def page(request: HttpRequest, *args: Any, **parts: Any) -> HttpResponse:
        try:
            return await view(request, *args, **parts)
        except RefusalError as refusal:
            problem = PageProblemError(
                gettext("This page cannot be shown just now"), refusal, refusal.http_status
            )
        except PageProblemError as error:
            problem = error
        return render(request, "problem.html", problem.context, status=problem.status)

    return page


def with_cookie(view: CallerView) -> View:
    """Sets or renews the cookie and the player's data. An ended cookie gets a new identity."""

    @wraps(view)
    async def renewing(request: HttpRequest, **parts: Any) -> HttpResponse:
        credential, ending = cookie.credential_in(request.COOKIES), None
        try:
            if credential:
                async with asyncio.timeout(_RENEWAL_SECONDS):
                    credential = await devices.identify(services_of(request), credential)
                    await _caller(request, credential).visit()
        except ErasedError as error:
            credential, ending = credential and credential.lender, error
        except (RefusalError, TimeoutError):
            pass
        credential = credential or Credential(player=ids.new_player_id())
        response = await view(request, _caller(request, credential), **parts)
        cookie.remember(request.COOKIES, response, credential)
        if ending:
            cookie.announce_end(response, is_signed_out=isinstance(ending, SignedOutError))
        return response

    return renewing


def player_page(view: CallerView) -> View:
    """A page on which a game can start."""
    return cache_control(private=True, no_cache=True)(with_cookie(public_page(view)))
