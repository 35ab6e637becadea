"""JSON that gives this browser another player, or takes this player from other browsers."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from game.model import lifetimes
from game.model.access import Credential
from game.players import devices, ids, key_offers, logins, names, transfers
from game.players.caller import Caller
from game.runtime.clock import in_ms
from game.store import players
from game.web import cookie
from game.web.views.decorators import json_response, player_api, posted, posted_text
from game.web.views.links import absolute_url, qr_picture


class _Joining(msgspec.Struct):
    merge: bool = True


class _SignOut(msgspec.Struct):
    # Only give the cookie a claim. A page asks for that first: see ``Credential.claim``.
    prepare: bool = False


async def joined(request: HttpRequest, caller: Caller, other: Credential) -> HttpResponse:
    """The answer to a key, a passkey or a transfer code that has been accepted."""
    credential = await devices.join(caller, other, merge=posted(request, _Joining).merge)
    name = (await names.look_up(caller.services.redis, [other.player]))[other.player]
    response = json_response({"name": name, "owner": ids.owner_tag(other.player)})
    cookie.remember(request.COOKIES, response, credential)
    return response


@require_safe
@player_api
async def ways_in(request: HttpRequest, caller: Caller) -> HttpResponse:
    """What opens this player, and whose games a browser may count as theirs."""
    redis, player_id = caller.services.redis, caller.player_id
    player = await players.load(redis, player_id)
    own = list(player.logins.values()) if player else []
    return json_response(
        {
            "name": (await names.load(redis, [player_id]))[player_id],
            "owner": ids.owner_tag(player_id),
            "former_owners": list(map(ids.owner_tag, player.merged_ids)) if player else [],
            "keys_made_ms": sorted(login.made_ms for login in own if login.kind == "key"),
            "passkeys": sum(login.kind == "passkey" for login in own),
            "is_borrowed": bool(caller.credential and caller.credential.lender),
        }
    )


@require_POST
@player_api
async def new_key(request: HttpRequest, caller: Caller) -> HttpResponse:
    key = await logins.new_key(caller)
    url = absolute_url(request, reverse("enter"))
    return json_response({"key": key, "url": url, "qr": qr_picture(f"{url}#{key}")})


@require_POST
@player_api
async def key_offer(request: HttpRequest, caller: Caller) -> HttpResponse:
    return json_response({"is_due": await key_offers.note_day_of_play(caller)})


@require_POST
@player_api
async def redeem_key(request: HttpRequest, caller: Caller) -> HttpResponse:
    other = await logins.redeem_key(caller, posted_text(request, "key"))
    return await joined(request, caller, other)


@require_POST
@player_api
async def offer_transfer(request: HttpRequest, caller: Caller) -> HttpResponse:
    # In the fragment, the code reaches no log and no link preview.
    url = f"{absolute_url(request, reverse('transfer'))}#{await transfers.offer(caller)}"
    lifetime_ms = in_ms(lifetimes.TRANSFER)
    return json_response({"url": url, "qr": qr_picture(url), "expires_in_ms": lifetime_ms})


@require_POST
@player_api
async def redeem_transfer(request: HttpRequest, caller: Caller) -> HttpResponse:
    other = await transfers.redeem(caller, posted_text(request, "code"))
    return await joined(request, caller, other)


@require_POST
@player_api
async def sign_out_others(request: HttpRequest, caller: Caller) -> HttpResponse:
    own = caller.credential
    assert own
    if posted(request, _SignOut).prepare:
        credential = devices.with_claim(own)
    else:
        credential = await devices.sign_out_others(caller, own)
    cookie.remember(request.COOKIES, response := json_response({}), credential)
    return response


@require_POST
@player_api
async def forget_device(request: HttpRequest, caller: Caller) -> HttpResponse:
    cookie.forget(request.COOKIES, response := json_response({}))
    return response


urlpatterns = [
    path("api/ways-in/", ways_in),
    path("api/key/", new_key),
    path("api/key/offer/", key_offer),
    path("api/key/redeem/", redeem_key),
    path("api/transfer/", offer_transfer),
    path("api/transfer/redeem/", redeem_transfer),
    path("api/sign-out-others/", sign_out_others),
    path("api/forget-device/", forget_device),
]
