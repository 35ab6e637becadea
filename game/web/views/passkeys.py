"""JSON for making and using a passkey. Each takes two requests: the options, then the answer."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_POST

from game.players import logins, passkeys
from game.players.caller import Caller
from game.web.views.decorators import json_response, player_api, posted, posted_text
from game.web.views.devices import joined


class _Answer(msgspec.Struct):
    credential: dict[str, Any]


def _origin(request: HttpRequest) -> str:
    """The CSRF check has already refused an Origin that is not this site's."""
    return request.headers.get("Origin") or request.build_absolute_uri("/").rstrip("/")


@require_POST
@player_api
async def registration_options(request: HttpRequest, caller: Caller) -> HttpResponse:
    label = posted_text(request, "label")[:64] or "Golf Solitaire"
    return json_response(await passkeys.registration_options(caller, _origin(request), label))


@require_POST
@player_api
async def register(request: HttpRequest, caller: Caller) -> HttpResponse:
    await passkeys.register(caller, _origin(request), posted(request, _Answer).credential)
    return json_response({})


@require_POST
@player_api
async def authentication_options(request: HttpRequest, caller: Caller) -> HttpResponse:
    return json_response(await passkeys.authentication_options(caller, _origin(request)))


@require_POST
@player_api
async def redeem(request: HttpRequest, caller: Caller) -> HttpResponse:
    other = await passkeys.redeem(caller, _origin(request), posted(request, _Answer).credential)
    return await joined(request, caller, other)


@require_POST
@player_api
async def remove_all(request: HttpRequest, caller: Caller) -> HttpResponse:
    await logins.remove(caller, "passkey")
    return json_response({})


urlpatterns = [
    path("api/passkey/options/", registration_options),
    path("api/passkey/", register),
    path("api/passkey/redeem/options/", authentication_options),
    path("api/passkey/redeem/", redeem),
    path("api/passkey/remove/", remove_all),
]
