"""A computer opponent's game of a deal that the viewer has played."""

from functools import partial
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext
from msgspec.structs import replace

from game.analysis.client import Progress, SolverClient
from game.engine.messages import Message
from game.features.history import migration, replays
from game.features.history.model import Entry
from game.features.history.pages import replay_context
from game.features.opponents import playing, roster
from game.features.opponents.views import page_view
from game.model.errors import BadMessageError, NotAllowedError, NotFoundError
from game.players import ids
from game.players.caller import Caller
from game.web.views.decorators import PageProblemError, player_page

_COST_OF_THE_COACHS_GAME: Final = 10


@player_page
async def watch(request: HttpRequest, caller: Caller, game: str, opponent: str) -> HttpResponse:
    try:
        watched = roster.find(opponent)
    except BadMessageError as error:
        raise PageProblemError(gettext("No such replay"), error) from None
    entry = await _finished_and_unsealed(caller, game)
    solver = SolverClient(caller.services.solver, caller.limiter)
    work = partial(playing.play, solver.pool, watched, entry.deck, entry.rules)
    async with solver.charge(1 if watched.style else _COST_OF_THE_COACHS_GAME):
        played = await solver.wait_for(work, Progress(Message("thinking")))
    context = replay_context(replace(replays.replay_of(entry, "best"), line=played.line))
    context |= {
        "game": game,
        "opponent": page_view(watched),
        "opponents": [page_view(each) for each in roster.OPPONENTS],
    }
    return render(request, "replay/opponent.html", context)


async def _finished_and_unsealed(caller: Caller, game_id: str) -> Entry:
    """Before the viewer's own finish, an opponent's moves would be help that nothing records."""
    entry = await migration.find_entry(caller, game_id) if ids.is_id(game_id) else None
    if entry is None or not entry.knows_stock or (entry.day and not entry.finished):
        raise PageProblemError(gettext("No such game"), NotFoundError("watch_after_end"))
    if entry.is_sealed(caller.services.now_ms()):
        refusal = NotAllowedError("replay_daily_hidden" if entry.day else "hand_in_first")
        raise PageProblemError(
            gettext("This replay is hidden for now"), refusal, refusal.http_status
        )
    return entry


urlpatterns = [path("watch/<slug:game>/<slug:opponent>/", watch, name="watch")]
