"""JSON for the site's pages and for outside programs. See docs/protocol.md."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import wraps
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game import account, clock
from game.daily import calendar, deals, standings
from game.engine.errors import MalformedError
from game.engine.rules import parse_rules
from game.players import cookie, ids, names, progress
from game.players.visitor import Visitor
from game.refusals import BadMessageError, NotAllowedError, RefusalError, as_refusal
from game.search.errand import Errand
from game.store import health, lifetimes
from game.views.links import absolute_url, qr_picture
from game.views.visits import View, visitor_of


def _json(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body), content_type="application/json", status=status)


def _refusals_as_json(view: View) -> View:
    @never_cache
    @wraps(view)
    async def endpoint(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return await view(request, **parts)
        except (RefusalError, MalformedError) as error:
            refusal = as_refusal(error)
            assert refusal
            return _json({"code": refusal.code, "message": str(refusal)}, refusal.http_status)

    return endpoint


def _for_players(view: Callable[[HttpRequest, Visitor], Awaitable[HttpResponse]]) -> View:
    @_refusals_as_json
    @wraps(view)
    async def endpoint(request: HttpRequest) -> HttpResponse:
        player_id = cookie.player_in(request.session)
        if player_id is None:
            raise NotAllowedError("This needs the site's cookie. Allow cookies, then reload.")
        return await view(request, visitor_of(request, player_id))

    return endpoint


def _posted_text(request: HttpRequest, field: str) -> str:
    try:
        value = msgspec.json.decode(request.body, type=dict[str, Any]).get(field)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        value = None
    if not isinstance(value, str):
        raise BadMessageError(f"The body must be a JSON object with a string “{field}”.")
    return value


@require_safe
@_for_players
async def stats(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    return _json(await progress.stats_of(visitor.player_id))


@require_safe
@_for_players
async def own_progress(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    return _json(await progress.progress_of(visitor.player_id))


@require_safe
@_refusals_as_json
async def daily(request: HttpRequest, date: str, rules: str) -> HttpResponse:
    # Someone without the cookie reads what a new player would.
    visitor = visitor_of(request, cookie.player_in(request.session) or ids.new_player_id())
    day, ruleset = calendar.parse_day(date, clock.now_ms()), parse_rules(rules)
    deal = await deals.deal_for(day, ruleset, Errand(visitor.player_id, visitor.network))
    overview = await standings.load_overview(day, ruleset, deal)
    place = await standings.load_place(overview, visitor.player_id)
    return _json(standings.standing_view(overview, place, visitor.player_id))


@require_safe
@_for_players
async def export(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    response = _json(await account.export(visitor))
    response.content = msgspec.json.format(response.content, indent=1)
    response["Content-Disposition"] = 'attachment; filename="golf-solitaire.json"'
    return response


@require_POST
@_for_players
async def reset(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    await account.reset_statistics(visitor)
    return _json(await progress.progress_of(visitor.player_id))


@require_POST
@_for_players
async def rename(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    return _json({"name": await account.rename(visitor, _posted_text(request, "name"))})


@require_POST
@_for_players
async def offer_transfer(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    # In the fragment, the code reaches no log and no link preview.
    url = f"{absolute_url(request, reverse('transfer'))}#{await account.offer_transfer(visitor)}"
    lifetime_ms = clock.in_ms(lifetimes.TRANSFER)
    return _json({"url": url, "qr": qr_picture(url), "expires_in_ms": lifetime_ms})


@require_POST
@_for_players
async def redeem_transfer(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    player_id = await account.redeem_transfer(visitor, _posted_text(request, "code"))
    cookie.remember(request.session, player_id)
    name = names.generated(player_id)
    # The code is spent, and Django would set no cookie on an answer of 503.
    with suppress(RefusalError):
        name = (await names.look_up([player_id]))[player_id]
    return _json({"name": name})


@require_POST
@_for_players
async def erase(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    await account.erase(visitor)
    request.session.flush()
    return _json({})


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    if await health.takes_writes():
        return HttpResponse("ok\n", content_type="text/plain")
    return HttpResponse("Redis is unavailable\n", content_type="text/plain", status=503)
