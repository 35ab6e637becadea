"""The list of opponents."""

from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.http import require_safe

from game.features.opponents.roster import OPPONENTS, Opponent
from game.web.views.decorators import json_response, public_api


def opponent_view(opponent: Opponent) -> dict[str, object]:
    return {
        "id": opponent.id,
        "name": opponent.name,
        "handicap": opponent.handicap,
        "style": opponent.description,
        "picture": static(opponent.picture),
    }


@require_safe
@public_api
async def opponents(request: HttpRequest) -> HttpResponse:
    return json_response({"opponents": [opponent_view(each) for each in OPPONENTS]})


urlpatterns = [path("api/opponents/", opponents)]
