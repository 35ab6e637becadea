"""The daily's pages and JSON."""

from datetime import date, tzinfo
from typing import Annotated, TypedDict

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game.analysis.client import SolverClient
from game.engine.rules import DAILY_RULES, Rules, parse_rules
from game.features.daily import medals, progress, standings, streaks
from game.features.daily.deals import DailyDeals
from game.features.daily.wording import written
from game.model import days
from game.model.errors import BadMessageError, NotAllowedError, RefusalError
from game.players import names
from game.players.caller import Caller
from game.store import players
from game.web.views.decorators import (
    PageProblemError,
    caller_of,
    json_response,
    player_api,
    player_page,
    public_api,
)
from game.web.views.pages import board_page, rules_in_address

_TERMS = {
    "week": streaks.DAYS_FOR_A_REST_DAY,
    "most_rest_days": streaks.MOST_REST_DAYS,
    "bronze": medals.BRONZE_DAYS,
    "silver": medals.SILVER_DAYS,
}


@player_page
async def daily(request: HttpRequest, caller: Caller, date: str | None = None) -> HttpResponse:
    if "rules" in request.GET:
        _rules(request.GET["rules"])
    day = _day(caller, date) if date else None
    context = {"date": day, "date_name": day and written(day, "DATE_FORMAT"), **_TERMS}
    return render(request, "daily.html", context)


@player_page
async def daily_game(request: HttpRequest, caller: Caller, date: str, rules: str) -> HttpResponse:
    day = _day(caller, date)
    return board_page(request, kind="daily", date=str(day), rules=_rules(rules).value)


@require_safe
@public_api
async def standing(request: HttpRequest, date: str, rules: str) -> HttpResponse:
    caller = await caller_of(request)
    services, zone = caller.services, _zone(request)
    day, ruleset = days.parse_day(date, services.now_ms()), parse_rules(rules)
    solver = SolverClient(services.solver, caller.limiter)
    deal = await services.get(DailyDeals).deal_for(day, ruleset, solver)
    overview = await standings.load_overview(services, day, ruleset, deal)
    (placing,) = await standings.load_placings(services, [overview], caller.player_id, zone)
    return json_response(standings.standing_view(overview, placing))


@require_safe
@player_api
async def own_calendar(request: HttpRequest, caller: Caller) -> HttpResponse:
    zone = _zone(request)
    player = await players.load(caller.services.redis, caller.player_id)
    name = (player and player.name) or names.generated(caller.player_id)
    days_played = await progress.load(
        caller, player.record if player else None, zone, **_page(request)
    )
    return json_response({"name": name, **days_played})


class _Page(TypedDict, total=False):
    until: date
    count: Annotated[int, msgspec.Meta(ge=0, le=progress.MOST_DATES)]


def _page(request: HttpRequest) -> _Page:
    try:
        return msgspec.convert(request.GET.dict(), _Page, strict=False)
    except msgspec.ValidationError:
        raise BadMessageError("bad_calendar_page", most=progress.MOST_DATES) from None


def _zone(request: HttpRequest) -> tzinfo | None:
    return days.parse_zone(request.GET["zone"]) if "zone" in request.GET else None


def _rules(text: str) -> Rules:
    if (rules := rules_in_address(text)) not in DAILY_RULES:
        heading = gettext("There is no such daily")
        raise PageProblemError(heading, NotAllowedError("no_daily_for_rules"))
    return rules


def _day(caller: Caller, text: str) -> date:
    try:
        return days.parse_day(text, caller.services.now_ms())
    except RefusalError as error:
        raise PageProblemError(gettext("There is no daily for that date"), error) from None


urlpatterns = [
    path("daily/", daily, name="daily"),
    path("daily/<str:date>/", daily, name="daily-date"),
    path("daily/<str:date>/<str:rules>/", daily_game, name="daily-game"),
    path("api/daily/<str:date>/<str:rules>/", standing),
    path("api/calendar/", own_calendar),
]
