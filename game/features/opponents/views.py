"""The list of opponents, and the ladder's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.http import require_safe

from game.engine.rules import Rules
from game.features.opponents import ladder
from game.features.opponents.roster import OPPONENTS, Opponent
from game.play.dealing import current_game
from game.players.caller import Caller
from game.web.views.decorators import json_response, player_page, public_api
from game.web.wording.cards import rules_name
from game.web.wording.catalog import word


def opponent_view(opponent: Opponent) -> dict[str, object]:
    """It holds no language, so a frame that players share can carry it."""
    return {
        "id": opponent.id,
        "name": opponent.name,
        "handicap": opponent.handicap,
        "style": opponent.description,
        "picture": static(opponent.picture),
    }


def page_view(opponent: Opponent) -> dict[str, object]:
    """For a template, in the request's language."""
    return opponent_view(opponent) | {
        "name": word(opponent.name),
        "style": word(opponent.description),
    }


@require_safe
@public_api
async def opponents(request: HttpRequest) -> HttpResponse:
    return json_response({"opponents": [opponent_view(each) for each in OPPONENTS]})


@player_page
async def ladder_page(request: HttpRequest, caller: Caller) -> HttpResponse:
    stored = await ladder.load(caller.services, caller.player_id)
    game = await caller.transact(current_game)
    context = {
        "opponents": [page_view(each) for each in OPPONENTS],
        "beaten": stored.beaten,
        "next": stored.next,
        "rulesets": [(each, rules_name(each)) for each in Rules],
        "rules": game.rules if game else Rules.CLASSIC,
    }
    return render(request, "opponents/ladder.html", context)


urlpatterns = [path("opponents/", ladder_page, name="opponents"), path("api/opponents/", opponents)]
