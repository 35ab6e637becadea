"""The list of opponents, and the ladder's page."""

from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.http import require_safe

from game.features.opponents.roster import OPPONENTS, Opponent
from game.web.views.decorators import json_response, public_api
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


urlpatterns = [path("api/opponents/", opponents)]
