"""The pages of the board, the lessons, the review and the player's data."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext

from game.engine.deals import parse_deal_number
from game.engine.errors import MalformedError
from game.engine.rules import Rules, parse_rules
from game.model import limits
from game.players.caller import Caller
from game.web.views.decorators import PageProblemError, player_page


def board_page(request: HttpRequest, **start: str) -> HttpResponse:
    return render(request, "board.html", {"start": start})


def rules_in_address(text: str) -> Rules:
    try:
        return parse_rules(text.lower())
    except MalformedError as error:
        raise PageProblemError(gettext("That is not a ruleset"), error) from None


@player_page
async def board(request: HttpRequest, caller: Caller) -> HttpResponse:
    return board_page(request, kind="current")


@player_page
async def deal(request: HttpRequest, caller: Caller, number: str) -> HttpResponse:
    try:
        digits = str(parse_deal_number(number))
    except MalformedError as error:
        raise PageProblemError(gettext("That is not a deal number"), error) from None
    rules = rules_in_address(request.GET.get("rules") or Rules.CLASSIC)
    return board_page(request, kind="deal", deal=digits, rules=rules.value)


@player_page
async def game(request: HttpRequest, caller: Caller, game: str) -> HttpResponse:
    return board_page(request, kind="game", game=game)


@player_page
async def learn(request: HttpRequest, caller: Caller) -> HttpResponse:
    return render(request, "learn.html")


@player_page
async def review(request: HttpRequest, caller: Caller, game: str) -> HttpResponse:
    return render(request, "review.html", {"game": game})


@player_page
async def stats(request: HttpRequest, caller: Caller) -> HttpResponse:
    return render(request, "stats.html")


@player_page
async def keep(request: HttpRequest, caller: Caller) -> HttpResponse:
    return render(request, "keep.html", {"import_bytes": limits.IMPORT_BYTES})


urlpatterns = [
    path("", board, name="board"),
    path("deal/<str:number>/", deal, name="deal"),
    path("game/<slug:game>/", game, name="game"),
    path("learn/", learn, name="learn"),
    path("review/<slug:game>/", review, name="review"),
    path("stats/", stats, name="stats"),
    path("keep/", keep, name="keep"),
]
