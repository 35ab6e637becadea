"""JSON about the player's history, and for sharing a game."""

from collections.abc import Collection
from typing import Any, Final, cast, get_args

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from game.engine.rules import Rules
from game.features.history import handicap, replay_store, replays, store, unfinished, view
from game.features.history.grading import Grader, capped_handicap
from game.features.history.migration import open_history
from game.features.history.model import MOST_GAMES
from game.features.history.store import EntryReader, Place
from game.model.errors import BadMessageError, NotFoundError
from game.play.past_games import Finish
from game.players import ids
from game.players.caller import Caller
from game.web.views.decorators import json_response, player_api, posted_text
from game.web.views.links import absolute_url

PAGE_GAMES: Final = 50
_LISTED_REPLAYS: Final = 500


@require_safe
@player_api
async def history(request: HttpRequest, caller: Caller) -> HttpResponse:
    rules = _choice("rules", request.GET.get("rules"), list(Rules))
    result = _choice("result", request.GET.get("result"), ("won", "lost"))
    groups = [
        group
        for group in store.GROUPS
        if rules in (None, group.rules) and result in (None, "won" if group.won else "lost")
    ]
    await unfinished.record_all(caller)
    reader, now_ms = await open_history(caller), caller.services.now_ms()
    before = await _place_of(reader, request.GET.get("before"))
    places, counts = await reader.places(groups, PAGE_GAMES + 1, before), await reader.counts()
    listed = await reader.load([place.game for place in places[:PAGE_GAMES]])
    form: dict[str, dict[str, Any]] = {}
    for each in Rules:
        loaded = await handicap.load_form(reader, each)
        playing = await capped_handicap(caller, loaded)
        form[each.value] = view.form_view(loaded, now_ms) | {"playing_handicap": playing}
    grading = sum(each["grading"] for each in form.values())
    if grading:
        caller.services.get(Grader).start(caller)
    return json_response(
        {
            "games": [view.game_view(entry, now_ms) for entry in listed],
            "more": len(places) > PAGE_GAMES,
            "matching": sum(counts[group] for group in groups),
            "total": sum(counts.values()),
            "limit": MOST_GAMES,
            "handicap": {each: form[each]["handicap"] for each in form},
            "provisional": {each: form[each]["provisional"] for each in form},
            "grading": grading,
            "form": form,
        }
    )


@require_POST
@player_api
async def share(request: HttpRequest, caller: Caller) -> HttpResponse:
    game_id = posted_text(request, "game")
    finish = _choice("finish", msgspec.json.decode(request.body).get("finish"), get_args(Finish))
    address = await replays.share(caller, game_id, cast(Finish | None, finish))
    return json_response(
        {"url": absolute_url(request, address), "days": replay_store.LIFETIME.days}
    )


@require_safe
@player_api
async def shared(request: HttpRequest, caller: Caller) -> HttpResponse:
    services = caller.services
    codes = await replay_store.codes_of(services.redis, caller.player_id)
    uptime_ms = await services.uptime.now_ms()
    listed = [
        view.shared_view(each, services.now_ms())
        | {"url": absolute_url(request, replays.address_of(each.code))}
        for each in await replay_store.newest(services.redis, codes, _LISTED_REPLAYS, uptime_ms)
    ]
    return json_response({"replays": listed, "total": len(codes)})


@require_POST
@player_api
async def withdraw(request: HttpRequest, caller: Caller, code: str) -> HttpResponse:
    await replays.withdraw(caller, code)
    return json_response({})


@require_POST
@player_api
async def practise(request: HttpRequest, caller: Caller, code: str) -> HttpResponse:
    game_id = await replays.practice_copy(caller, code)
    return json_response({"url": reverse("game", args=[game_id])})


def _choice(field: str, value: object, allowed: Collection[str]) -> str | None:
    if value in (None, ""):
        return None
    if not isinstance(value, str) or value not in allowed:
        raise BadMessageError("bad_history_filter", field=field, values=", ".join(allowed))
    return value


async def _place_of(reader: EntryReader, game_id: str | None) -> Place | None:
    if not game_id:
        return None
    for entry in await reader.load([game_id] if ids.is_id(game_id) else []):
        return store.place_of(entry)
    raise NotFoundError("game_not_kept")


urlpatterns = [
    path("api/history/", history),
    path("api/replay/", share),
    path("api/replays/", shared),
    path("api/replay/<slug:code>/withdraw/", withdraw),
    path("api/replay/<slug:code>/practice/", practise),
]
