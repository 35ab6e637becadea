"""The puzzles page and its JSON, and the page that asks again about one move of a review."""

from typing import Annotated, Any, TypeVar

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from game.engine.cards import rank_of
from game.engine.deals import COLUMN_CARDS
from game.features.history.grading import Grader
from game.features.puzzles import training
from game.features.puzzles.model import StoredPuzzle, Training
from game.model.errors import BadMessageError, NotFoundError
from game.players.caller import Caller
from game.solver.answers import Habit
from game.web.views.decorators import PageProblemError, json_response, player_api, player_page
from game.web.wording.catalog import word

B = TypeVar("B")


class _Choice(msgspec.Struct):
    habit: Habit | None = None


class _Answer(msgspec.Struct):
    puzzle: str
    run: Annotated[tuple[str, ...], msgspec.Meta(max_length=COLUMN_CARDS)]


@player_page
async def page(request: HttpRequest, caller: Caller) -> HttpResponse:
    try:
        habit = Habit(name) if (name := request.GET.get("habit")) else None
    except ValueError:
        problem = NotFoundError("no_such_habit")
        raise PageProblemError(gettext("There are no such puzzles"), problem) from None
    context = {"habit": habit or "", "habit_name": habit and word(habit.label)}
    return render(request, "puzzles.html", context)


@player_page
async def question(request: HttpRequest, caller: Caller, game: str) -> HttpResponse:
    return render(request, "review/question.html", {"game": game})


@require_POST
@player_api
async def next_puzzle(request: HttpRequest, caller: Caller) -> HttpResponse:
    puzzle, stored = await training.next_puzzle(caller, _body(request, _Choice).habit)
    return json_response({"puzzle": _puzzle_view(puzzle), "progress": _progress(stored)})


@require_POST
@player_api
async def prepare(request: HttpRequest, caller: Caller) -> HttpResponse:
    await training.prepare(caller, _body(request, _Choice).habit)
    # Later puzzles can then come from games that nobody has asked to have graded.
    caller.services.get(Grader).start(caller)
    return json_response({})


@require_POST
@player_api
async def answer(request: HttpRequest, caller: Caller) -> HttpResponse:
    given = _body(request, _Answer)
    marking, stored = await training.answer(caller, given.puzzle, given.run)
    return json_response({"marking": marking, "progress": _progress(stored)})


def _body(request: HttpRequest, kind: type[B]) -> B:
    try:
        return msgspec.json.decode(request.body, type=kind)
    except msgspec.ValidationError as error:
        raise BadMessageError("not_understood", detail=str(error)[:200]) from None
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise BadMessageError("not_json") from None


def _puzzle_view(puzzle: StoredPuzzle) -> dict[str, Any]:
    """Nothing that gives the answer away."""
    position = puzzle.position
    return {
        "id": puzzle.id,
        "rules": puzzle.rules,
        "columns": position.columns,
        "waste": position.waste,
        "unseen": sorted(position.stock, key=rank_of),
        "goal": puzzle.goal,
        "source": "missed" if puzzle.due else "own" if puzzle.is_own else "generated",
    }


def _progress(stored: Training) -> dict[str, int]:
    return {"level": stored.level, "solved": stored.solved, "answered": stored.answered}


urlpatterns = [
    path("puzzles/", page, name="puzzles"),
    path("review/<slug:game>/try/", question),
    path("api/puzzles/next/", next_puzzle),
    path("api/puzzles/prepare/", prepare),
    path("api/puzzles/answer/", answer),
]
