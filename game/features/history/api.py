"""JSON about the player's history, and for sharing a game."""

from collections.abc import Callable, Collection
from typing import Final, cast, get_args

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from game.engine.rules import Rules
from game.features.history import grading, recording, replays, view
from game.features.history.grades import GradeBook
from game.features.history.grading import Grader
from game.features.history.model import Entry
from game.model.errors import BadMessageError, NotFoundError
from game.play.past_games import Finish
from game.players.caller import Caller
from game.web.views.decorators import json_response, player_api, posted_text
from game.web.views.links import absolute_url

PAGE_GAMES: Final = 50

_RESULTS: Final[dict[str, Callable[[Entry], bool]]] = {
    "won": lambda entry: entry.won,
    "lost": lambda entry: not entry.won,
}


@require_safe
@player_api
async def history(request: HttpRequest, caller: Caller) -> HttpResponse:
    rules = _choice("rules", request.GET.get("rules"), list(Rules))
    result = _choice("result", request.GET.get("result"), _RESULTS)
    entries, readable = await recording.load_for_display(caller)
    book, now_ms = readable or GradeBook(), caller.services.now_ms()
    waiting = grading.waiting(entries, book) if readable else []
    if waiting:
        caller.services.get(Grader).start(caller)

    def matches(entry: Entry) -> bool:
        return rules in (None, entry.rules) and (result is None or _RESULTS[result](entry))

    listed = list(filter(matches, _older(entries, request.GET.get("before"))))
    form = {
        each.value: view.form_view(entries if readable else [], book, each, now_ms)
        for each in Rules
    }
    return json_response(
        {
            "games": [view.game_view(entry, book, now_ms) for entry in listed[:PAGE_GAMES]],
            "more": len(listed) > PAGE_GAMES,
            "matching": sum(map(matches, entries)),
            "total": len(entries),
            "handicap": {each: form[each]["handicap"] for each in form},
            "grading": len(waiting),
            "form": form,
        }
    )


@require_POST
@player_api
async def share(request: HttpRequest, caller: Caller) -> HttpResponse:
    game_id = posted_text(request, "game")
    finish = _choice("finish", msgspec.json.decode(request.body).get("finish"), get_args(Finish))
    address = await replays.share(caller, game_id, cast(Finish | None, finish))
    return json_response({"url": absolute_url(request, address)})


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


def _older(entries: list[Entry], game_id: str | None) -> list[Entry]:
    if not game_id:
        return entries
    for index, entry in enumerate(entries):
        if entry.game == game_id:
            return entries[index + 1 :]
    raise NotFoundError("game_not_kept")


urlpatterns = [
    path("api/history/", history),
    path("api/replay/", share),
    path("api/replay/<slug:code>/practice/", practise),
]
