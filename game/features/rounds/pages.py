"""The pages of a round. Looking at one joins nobody."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game.engine.rules import Rules
from game.features.opponents.roster import OPPONENTS
from game.features.rounds import joining, listing, model, naming
from game.features.rounds.model import LENGTHS, MOST_PLAYERS
from game.features.rounds.scorecard import Scorecard
from game.model import spoken_codes
from game.model.errors import ExpiredError, NotFoundError
from game.players import names
from game.players.caller import Caller
from game.web.views.decorators import PageProblemError, json_response, player_api, player_page
from game.web.views.links import absolute_url, qr_picture
from game.web.views.pages import board_page
from game.web.wording.bidi import isolated
from game.web.wording.cards import rules_name
from game.web.wording.catalog import word


@player_page
async def new_round(request: HttpRequest, caller: Caller) -> HttpResponse:
    context = {
        "lengths": LENGTHS,
        "rulesets": [(rules, rules_name(rules)) for rules in Rules],
        "most_players": MOST_PLAYERS,
        "opponents": [(each.id, word(each.name), each.picture) for each in OPPONENTS],
        "company_sizes": range(2, MOST_PLAYERS + 1),
    }
    return render(request, "rounds/new.html", context)


@player_page
async def scorecard(request: HttpRequest, caller: Caller, code: str) -> HttpResponse:
    card, player_id = await _find(caller, code), caller.player_id
    if code != card.code:
        return redirect("round", card.code)
    if refusal := await joining.refusal_to_join(caller, card):
        headings = {
            "round_full": gettext("This round is full"),
            "match_full": gettext("This round is full"),
            "scorecard_full": gettext("This round takes no more players"),
            "round_closed": gettext("This round is closed"),
            "left_round": gettext("You are out of this round"),
        }
        raise PageProblemError(headings[refusal.message.code], refusal, refusal.http_status)
    name_of = await naming.load(caller.services, card, card.seats)
    own_name = await names.load(caller.services.redis, [player_id])
    shown = names.told_apart(name_of)
    link = absolute_url(request, reverse("round", args=[code]))
    context = {
        "code": code,
        "spoken_code": model.is_spoken(code) and spoken_codes.grouped(code),
        "rules": rules_name(card.terms.rules),
        "holes": card.terms.holes,
        "names": [word(name) for name in shown.values()],
        "starter": isolated(word(next(iter(shown.values()), ""))),
        "your_name": word(own_name[player_id]),
        "is_member": player_id in card.seats,
        "is_match": card.terms.is_match,
        "handicaps": card.terms.handicaps,
        "pictures": {each.id: static(each.picture) for each in OPPONENTS},
        "has_replay": card.has_replay,
        "is_final": card.is_final,
        "rematch_number": card.terms.rematch_number,
        "most_players": MOST_PLAYERS,
        "link": link,
        "qr": qr_picture(link),
    }
    return render(request, "rounds/round.html", context)


@player_page
async def hole(request: HttpRequest, caller: Caller, code: str) -> HttpResponse:
    card = await _find(caller, code)
    if caller.player_id not in card.seats or code != card.code:
        return redirect("round", card.code)
    return board_page(request, kind="hole", round=code)


@require_safe
@player_api
async def own_rounds(request: HttpRequest, caller: Caller) -> HttpResponse:
    return json_response({"rounds": await listing.rounds_of(caller)})


async def _find(caller: Caller, code: str) -> Scorecard:
    try:
        return await joining.find(caller.services, await joining.resolve(caller, code))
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
    path("api/rounds/", own_rounds),
]
