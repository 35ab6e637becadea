"""The guide and the FAQ. They touch neither the player's cookie nor Redis."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from game.engine.rules import Rules
from game.features.guide.facts import COACH_WINS, SCORED_DEAL, WINNABLE, example_win, facts
from game.features.history.pages import replay_context
from game.features.history.replay_store import Replay
from game.model.game import pack_deck
from game.model.kinds import Ordinary
from game.web.views.languages import translated_paths
from game.web.wording.cards import rules_name


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    rates = [(rules_name(Rules(name)), WINNABLE[name], wins) for name, wins in COACH_WINS.items()]
    return render(request, "guide/guide.html", {**facts(), "win_rates": rates})


@require_safe
def winning_game(request: HttpRequest) -> HttpResponse:
    game = example_win()
    replay = Replay(
        kind=Ordinary.name,
        rules=game.position.rules,
        deck=pack_deck(game.deck),
        line=game.line,
        deal=str(SCORED_DEAL),
    )
    return render(request, "guide/example.html", replay_context(replay))


@require_safe
def faq(request: HttpRequest) -> HttpResponse:
    hosting = {
        "has_private_redis": settings.GOLF_EMBEDDED_REDIS,
        "has_backups": settings.GOLF_AUTOMATIC_BACKUPS,
    }
    return render(request, "guide/faq.html", {**facts(), **hosting, "questions": []})


urlpatterns = [
    *translated_paths("how-to-play/", guide, name="guide"),
    path("how-to-play/example/", winning_game, name="example-win"),
    *translated_paths("faq/", faq, name="faq"),
]
