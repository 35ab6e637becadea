"""The pages of a round. Looking at one joins nobody."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from game.players import cookie, names
from game.refusals import ExpiredError, NotFoundError
from game.rounds import joining
from game.store.scorecards import Scorecard
from game.views.links import absolute_url, qr_picture
from game.views.pages import board_page
from game.views.visits import PageProblemError, player_page


@player_page
async def new_round(request: HttpRequest) -> HttpResponse:
    context = {"lengths": joining.LENGTHS, "most_players": joining.MOST_PLAYERS}
    return render(request, "rounds/new.html", context)


@player_page
async def scorecard(request: HttpRequest, code: str) -> HttpResponse:
    card, player_id = await _find(code), cookie.remember(request.session)
    is_member = player_id in card.seats
    if not is_member and len(card.seats) >= joining.MOST_PLAYERS:
        raise PageProblemError("This round is full", joining.FULL, status=403)
    name_of = await names.look_up({*card.seats, player_id})
    link = absolute_url(request, reverse("round", args=[code]))
    context = {
        "code": code,
        "rules": card.terms.rules.value,
        "holes": card.terms.holes,
        "names": [name_of[player] for player in card.seats],
        "your_name": name_of[player_id],
        "is_member": is_member,
        "most_players": joining.MOST_PLAYERS,
        "link": link,
        "qr": qr_picture(link),
    }
    return render(request, "rounds/round.html", context)


@player_page
async def hole(request: HttpRequest, code: str) -> HttpResponse:
    card = await _find(code)
    if cookie.player_in(request.session) not in card.seats:
        return redirect("round", code)
    return board_page(request, kind="hole", round=code)


async def _find(code: str) -> Scorecard:
    try:
        return await joining.find(code)
    except ExpiredError as error:
        raise PageProblemError("This round has expired", error, error.http_status) from None
    except NotFoundError as error:
        raise PageProblemError("Round not found", error) from None
