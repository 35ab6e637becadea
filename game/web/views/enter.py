"""The one field for any key, code or link."""

import copy
from contextlib import suppress
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import Resolver404, path, resolve
from django.views.decorators.http import require_POST

from game.model.errors import BadMessageError, NotFoundError, RateLimitedError, UnavailableError
from game.players import logins, names
from game.players.caller import Caller
from game.web import pasted
from game.web.views.decorators import json_response, player_api, player_page, posted_text


@player_page
async def page(request: HttpRequest, caller: Caller) -> HttpResponse:
    return render(request, "enter.html")


@require_POST
@player_api
async def look_up(request: HttpRequest, caller: Caller) -> HttpResponse:
    """Says what the text leads to. It changes nothing: the page asks the player first."""
    if len(text := posted_text(request, "text")) > pasted.LONGEST:
        raise BadMessageError("code_too_long")
    found = pasted.find(text)
    if found.transfer:
        return json_response({"kind": "transfer", "code": found.transfer})
    for key in found.keys:
        with suppress(NotFoundError):
            return await _key_response(caller, key)
    for address in found.paths:
        if await _is_page(request, address):
            return json_response({"kind": "page", "url": address})
    if found.typed_key:
        # This raises the refusal that says what is wrong with it.
        return await _key_response(caller, found.typed_key)
    raise NotFoundError("no_such_code" if found.paths or found.keys else "no_code")


async def _key_response(caller: Caller, key: str) -> HttpResponse:
    player = (await logins.redeem_key(caller, key)).player
    name = (await names.look_up(caller.services.redis, [player]))[player]
    is_own = player == caller.player_id
    return json_response({"kind": "key", "code": key, "name": name, "is_own": is_own})


async def _is_page(request: HttpRequest, address: str) -> bool:
    """Asks the page's own view, which knows its codes and limits wrong guesses at them.

    The browser cannot ask: a mistyped key may look like a code, and must not get into a URL.
    """
    asking = copy.copy(request)
    asking.path, _, query = address.partition("?")
    asking.method, asking.GET = "HEAD", QueryDict(query)
    try:
        match = resolve(asking.path)
    except Resolver404:
        return False
    response: HttpResponse = await match.func(asking, **match.kwargs)
    status = HTTPStatus(response.status_code)
    if status is HTTPStatus.TOO_MANY_REQUESTS:
        raise RateLimitedError("code_unchecked")
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        raise UnavailableError("redis_unavailable")
    return status is not HTTPStatus.NOT_FOUND


urlpatterns = [
    path("enter/", page, name="enter"),
    path("transfer/", page, name="transfer"),
    path("api/enter/", look_up),
]
