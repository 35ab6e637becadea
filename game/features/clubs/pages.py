"""The pages and JSON of clubs. Looking at one joins nobody."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from game.engine.rules import DAILY_RULES, Rules
from game.features.clubs import finding, membership, model, summaries, tables, view
from game.features.clubs.model import Club
from game.features.daily.scores import load_scores
from game.features.history.replays import share_daily
from game.features.rounds.model import LENGTHS, MOST_PLAYERS
from game.model import days, spoken_codes
from game.model.errors import BadMessageError, NotAllowedError, NotFoundError
from game.players import names
from game.players.caller import Caller
from game.web.views.decorators import (
    PageProblemError,
    caller_of,
    json_response,
    player_api,
    player_page,
    public_api,
)
from game.web.views.links import absolute_url, qr_picture
from game.web.wording.catalog import word

_TERMS = {
    "most_members": model.MOST_MEMBERS,
    "worst": model.WORST_STROKES,
    "longest_name": model.LONGEST_NAME,
}


@player_page
async def new_club(request: HttpRequest, caller: Caller) -> HttpResponse:
    return render(request, "clubs/new.html", _TERMS)


@player_page
async def clubhouse(request: HttpRequest, caller: Caller, code: str) -> HttpResponse:
    player = caller.player_id
    try:
        club = await finding.find(caller, code)
    except NotFoundError as error:
        raise PageProblemError(gettext("Club not found"), error) from None
    if code != club.code:
        return redirect("club", club.code)
    if refusal := membership.refusal_to_join(club, player, await membership.merged_ids(caller)):
        raise PageProblemError(gettext("You cannot join this club"), refusal, refusal.http_status)
    context = {
        **_TERMS,
        **_link(request, club),
        "code": code,
        "spoken_code": model.is_spoken(code) and spoken_codes.grouped(code),
        "club_name": word(club.shown_name),
        "members": len(club.members),
        "is_member": player in club.players,
        "your_name": word((await names.load(caller.services.redis, [player]))[player]),
        "lengths": LENGTHS,
        "most_players": MOST_PLAYERS,
    }
    return render(request, "clubs/club.html", context)


@player_page
async def replay(
    request: HttpRequest, caller: Caller, code: str, member: str, date: str, rules: str
) -> HttpResponse:
    """Of the finish that the club's table shows."""
    services, now_ms = caller.services, caller.services.now_ms()
    club = await finding.find_joined(caller, code)
    player, day, ruleset = club.player_tagged(member), days.parse_day(date, now_ms), _rules(rules)
    if player is None or player not in club.players:
        raise NotFoundError("no_such_member")
    if days.is_sealed(day, now_ms):
        raise NotAllowedError("replay_sealed")
    score = (await load_scores(services.redis, [player], day, day, now_ms))[player][day, ruleset]
    shown = tables.day_from(score, club.counts_assisted(model.monday_of(day)))
    if shown.cards_left is None:
        raise NotFoundError("game_not_kept")
    return redirect(await share_daily(services, player, day, ruleset, shown.clean))


@require_safe
@player_api
async def week(request: HttpRequest, caller: Caller, code: str) -> HttpResponse:
    return await _week(request, caller, await finding.find_joined(caller, code))


@require_safe
@public_api
async def results(request: HttpRequest, code: str) -> HttpResponse:
    """For a program, which needs no cookie and is in no table."""
    caller = await caller_of(request)
    return await _week(request, caller, await finding.find_to_read(caller.services, code))


@require_POST
@player_api
async def results_link(request: HttpRequest, caller: Caller, code: str) -> HttpResponse:
    reading = await finding.reading_code(caller.services, await finding.find_joined(caller, code))
    return json_response({"link": absolute_url(request, reverse("club-results", args=[reading]))})


@require_safe
@player_api
async def winners(request: HttpRequest, caller: Caller, code: str) -> HttpResponse:
    club = await finding.find_joined(caller, code)
    name_of = view.by_number(club, await names.look_up(caller.services.redis, club.players))
    return json_response({"winners": view.winners_of(club.past_weeks, name_of)})


@require_safe
@player_api
async def link(request: HttpRequest, caller: Caller, code: str) -> HttpResponse:
    return json_response(_link(request, await finding.find_joined(caller, code)))


@require_safe
@player_api
async def own_clubs(request: HttpRequest, caller: Caller) -> HttpResponse:
    query, now_ms = request.GET, caller.services.now_ms()
    if "date" in query:
        day = days.parse_day(query["date"], now_ms)
    else:
        day = days.day_of(now_ms, days.parse_zone(query.get("zone")))
    rules = _rules(query.get("rules", Rules.CLASSIC))
    return json_response({"clubs": await summaries.day_in_clubs(caller, day, rules)})


async def _week(request: HttpRequest, caller: Caller, club: Club) -> HttpResponse:
    zone, text = days.parse_zone(request.GET.get("zone")), request.GET.get("week")
    monday = None if text is None else days.parse_day(text, caller.services.now_ms())
    if monday and monday.weekday():
        raise BadMessageError("not_a_monday", monday=model.monday_of(monday))
    return json_response(await summaries.week_of(caller, club, zone, monday))


def _rules(text: str) -> Rules:
    if text not in DAILY_RULES:
        raise BadMessageError("no_club_table")
    return Rules(text)


def _link(request: HttpRequest, club: Club) -> dict[str, str]:
    url = absolute_url(request, reverse("club", args=[club.code]))
    return {"link": url, "qr": qr_picture(url)}


urlpatterns = [
    path("club/", new_club, name="club-new"),
    path("club/<str:code>/", clubhouse, name="club"),
    path("club/<str:code>/replay/<str:member>/<str:date>/<str:rules>/", replay),
    path("api/clubs/", own_clubs),
    path("api/club/<str:code>/", week),
    path("api/club/<str:code>/winners/", winners),
    path("api/club/<str:code>/link/", link),
    path("api/club/<str:code>/results-link/", results_link),
    path("api/club-results/<str:code>/", results, name="club-results"),
]
