"""The history, a replay of one of its games, and a shared replay."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.formats import date_format
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control

from game.engine.history import History
from game.engine.position import Status
from game.features.history import migration, replays, view
from game.features.history.replay_store import Replay
from game.model.errors import NotAllowedError, NotFoundError
from game.players import ids
from game.players.caller import Caller
from game.web.views.decorators import PageProblemError, caller_of, player_page, public_page
from game.web.wording.cards import rules_name


@player_page
async def history(request: HttpRequest, caller: Caller) -> HttpResponse:
    return render(request, "history.html")


@player_page
async def own_replay(request: HttpRequest, caller: Caller, game: str) -> HttpResponse:
    services = caller.services
    entry = await migration.find_entry(caller, game) if ids.is_id(game) else None
    if entry is None:
        raise PageProblemError(gettext("No such game"), NotFoundError("game_not_kept"))
    replay = replays.replay_of(entry, "best")
    context = {
        "entry": entry,
        "sealed": entry.is_sealed(services.now_ms()),
        **replay_context(replay),
    }
    return render(request, "replay/own.html", context)


# Not cached, so that an erase or a round's late joiner takes it away at once.
@cache_control(private=True, no_cache=True)
@public_page
async def shared_replay(request: HttpRequest, code: str) -> HttpResponse:
    viewer = await caller_of(request)
    try:
        replay = await replays.find(viewer.services, code, viewer.player_id)
    except NotFoundError as error:
        raise PageProblemError(gettext("No such replay"), error) from None
    except NotAllowedError as error:
        heading = gettext("This replay is hidden for now")
        raise PageProblemError(heading, error, error.http_status) from None
    return render(request, "replay/shared.html", {"code": code, **replay_context(replay)})


def replay_context(replay: Replay) -> dict[str, Any]:
    played = replays.history_of(replay)
    end = played.position
    return {
        "replay": replay,
        "which_game": _which_game(replay),
        "end": end,
        "won": end.status is Status.WON,
        "moves": {"rules": replay.rules, **view.moves_view(played.deck, played.line)},
        "play_url": _play_url(replay, played),
    }


def _which_game(replay: Replay) -> str:
    rules = rules_name(replay.rules)
    if replay.day:
        day = date_format(replay.day)
        return gettext("Daily of {date} ({rules})").format(date=day, rules=rules)
    if replay.deal:
        return gettext("Deal {deal} ({rules})").format(deal=replay.deal, rules=rules)
    if replay.kind == "hole":
        return gettext("A hole of a round ({rules})").format(rules=rules)
    if replay.kind == "practice":
        return gettext("A practice game ({rules})").format(rules=rules)
    return gettext("A game ({rules})").format(rules=rules)


def _play_url(replay: Replay, played: History) -> str | None:
    """None for a deal that has neither number nor date."""
    score = played.position.score
    beat = {"beat": str(score)} if score else {}
    if replay.day:
        address = reverse("daily-game", args=[replay.day, replay.rules])
        return f"{address}?{urlencode(beat)}" if beat else address
    if replay.deal:
        return f"{reverse('deal', args=[replay.deal])}?{urlencode({'rules': replay.rules, **beat})}"
    return None


urlpatterns = [
    path("history/", history, name="history"),
    path("history/<slug:game>/", own_replay, name="own-replay"),
    path("replay/<slug:code>/", shared_replay, name="replay"),
]
