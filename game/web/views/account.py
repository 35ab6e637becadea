"""JSON about the player's own identity and data. See docs/protocol.md."""

import asyncio

import msgspec
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from game.model import limits
from game.players import account, download, erasing, ids, importing
from game.players.caller import Caller
from game.players.listener import Listener
from game.runtime import background
from game.store import players
from game.web import cookie, record
from game.web.board import board_view
from game.web.views import health
from game.web.views.decorators import (
    json_response,
    player_api,
    posted_text,
    public_api,
    with_cookie,
)


@require_safe
@public_api
@with_cookie
async def session(request: HttpRequest, caller: Caller) -> HttpResponse:
    """For a page from the service worker's cache, which could set no cookie itself."""
    had_cookie = cookie.credential_in(request.COOKIES) is not None
    if had_cookie and request.GET.get("socket") == "failed":
        health.log_failed_upgrade()
    response = json_response({"owner": ids.owner_tag(caller.player_id) if had_cookie else None})
    response["X-CSRFToken"] = get_token(request)
    return response


@require_safe
@player_api
async def stats(request: HttpRequest, caller: Caller) -> HttpResponse:
    return json_response(record.stats_view(await record.load_record(caller)))


@require_safe
@player_api
async def progress(request: HttpRequest, caller: Caller) -> HttpResponse:
    return json_response(await record.progress_of(caller))


@require_safe
@player_api
async def export(request: HttpRequest, caller: Caller) -> HttpResponse:
    services = caller.services
    async with caller.limiter.charge(limits.DOWNLOADS):
        data = {"format": download.FORMAT, **await record.progress_of(caller)}
        data["included"] = importing.included_view(await record.load_record(caller))
        games = players.games(services.redis, caller.player_id)
        data["games"] = [board_view(game, services.now_ms()) async for game in games]
        for listener in services.listeners(Listener):
            data |= await listener.export(caller)
    response = json_response({name: _indented(value) for name, value in data.items()})
    response["Content-Disposition"] = 'attachment; filename="golf-solitaire.json"'
    return response


def _indented(value: object) -> msgspec.Raw:
    """A listener encodes a long list itself, in parts. Indenting that would stall the worker."""
    if isinstance(value, msgspec.Raw):
        return value
    return msgspec.Raw(msgspec.json.format(json_response(value).content, indent=1))


@require_POST
@player_api
async def import_download(request: HttpRequest, caller: Caller) -> HttpResponse:
    # Never refunded: reading a bad file is as much work as reading a good one.
    await caller.limiter.spend(limits.IMPORTS)
    # Not ``request.body``, which has the limit of every other request.
    body = await asyncio.to_thread(request.read)
    await asyncio.shield(background.spawn(importing.import_download(caller, body)))
    return json_response(await record.progress_of(caller))


@require_POST
@player_api
async def reset(request: HttpRequest, caller: Caller) -> HttpResponse:
    await account.reset_statistics(caller)
    return json_response(await record.progress_of(caller))


@require_POST
@player_api
async def rename(request: HttpRequest, caller: Caller) -> HttpResponse:
    return json_response({"name": await account.rename(caller, posted_text(request, "name"))})


@require_POST
@player_api
async def erase(request: HttpRequest, caller: Caller) -> HttpResponse:
    # In a task of its own, so that it goes on if the browser goes away.
    await asyncio.shield(background.spawn(erasing.erase(caller)))
    response = json_response({})
    cookie.forget(request.COOKIES, response)
    return response


urlpatterns = [
    path("api/session/", session),
    path("api/stats/", stats),
    path("api/stats/reset/", reset),
    path("api/progress/", progress),
    path("api/name/", rename),
    path("api/export/", export),
    path("api/import/", import_download),
    path("api/erase/", erase),
]
