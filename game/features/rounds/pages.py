"""The pages of a round. Looking at one joins nobody."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext

from game.features.rounds import joining
from game.features.rounds.model import LENGTHS, MOST_PLAYERS
from game.features.rounds.store import Scorecard
from game.model.errors import ExpiredError, NotFoundError
from game.players import names
from game.players.caller import Caller
from game.web.views.decorators import PageProblemError, player_page
from game.web.views.links import absolute_url, qr_picture
from game.web.views.pages import board_page
from game.web.wording.catalog import word


@player_page
async def new_round(request: HttpRequest, caller: Caller) -> HttpResponse:
    context = {"lengths": LENGTHS, "most_players": MOST_PLAYERS}
    return render(request, "rounds/new.html", context)


@player_page
async def scorecard(request: HttpRequest, caller: Caller, code: str) -> HttpResponse:
    card, player_id = await _find(caller, code), caller.player_id
    is_member = player_id in card.seats
    if not is_member and len(card.seats) >= MOST_PLAYERS:
        raise PageProblemError(gettext("This round is full"), joining.full(), status=403)
    name_of = await names.look_up(caller.services.redis, {*card.seats, player_id})
    link = absolute_url(request, reverse("round", args=[code]))
    context = {
        "code": code,
        "rules": card.terms.rules.value,
        "holes": card.terms.holes,
        "names": [word(name_of[player]) for player in card.seats],
        "your_name": word(name_of[player_id]),
        "is_member": is_member,
        "most_players": MOST_PLAYERS,
        "link": link,
        "qr": qr_picture(link),
    }
    return render(request, "rounds/round.html", context)


@player_page
async def hole(request: HttpRequest, caller: Caller, code: str) -> HttpResponse:
    card = await _find(caller, code)
    if caller.player_id not in card.seats:
        return redirect("round", code)
    return board_page(request, kind="hole", round=code)


async def _find(caller: Caller, code: str) -> Scorecard:
    try:
        return await joining.find(caller.services, code)
    except ExpiredError as error:
        raise PageProblemError(
            gettext("This round has expired"), error, error.http_status
        ) from None
    except NotFoundError as error:
        raise PageProblemError(gettext("Round not found"), error) from None


urlpatterns = [
    path("round/", new_round, name="round-new"),
    path("round/<str:code>/", scorecard, name="round"),
    path("round/<str:code>/play/", hole, name="round-play"),
]
