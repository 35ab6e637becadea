"""The pages of the board, the daily, the review and the player's data."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game import clock
from game.daily import calendar
from game.engine.deals import parse_deal_number
from game.engine.errors import MalformedError
from game.engine.rules import Rules, parse_rules
from game.refusals import RefusalError
from game.views.visits import PageProblemError, player_page


def board_page(request: HttpRequest, **start: str) -> HttpResponse:
    return render(request, "board.html", {"start": start})


@player_page
async def board(request: HttpRequest) -> HttpResponse:
    return board_page(request, kind="current")


@player_page
async def deal(request: HttpRequest, number: str) -> HttpResponse:
    try:
        digits = str(parse_deal_number(number))
    except MalformedError as error:
        raise PageProblemError("That is not a deal number", error) from None
    rules = _rules(request.GET.get("rules") or Rules.CLASSIC)
    return board_page(request, kind="deal", deal=digits, rules=rules.value)


@player_page
async def game(request: HttpRequest, game: str) -> HttpResponse:
    return board_page(request, kind="game", game=game)


@player_page
async def review(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "review.html", {"game": game})


@player_page
async def daily(request: HttpRequest, date: str | None = None) -> HttpResponse:
    if "rules" in request.GET:
        _rules(request.GET["rules"])
    day = _day(date)
    context = {"date": day, "is_today": day == _day(None), "follows_today": date is None}
    return render(request, "daily.html", context)


@player_page
async def daily_game(request: HttpRequest, date: str, rules: str) -> HttpResponse:
    return board_page(request, kind="daily", date=str(_day(date)), rules=_rules(rules).value)


@player_page
async def stats(request: HttpRequest) -> HttpResponse:
    return render(request, "stats.html")


@player_page
async def transfer(request: HttpRequest) -> HttpResponse:
    return render(request, "transfer.html")


def _rules(text: str) -> Rules:
    try:
        return parse_rules(text.lower())
    except MalformedError as error:
        raise PageProblemError("That is not a ruleset", error) from None


def _day(text: str | None) -> date:
    try:
        return calendar.parse_day(text, clock.now_ms())
    except RefusalError as error:
        raise PageProblemError("There is no daily for that date", error) from None
