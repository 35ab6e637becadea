"""The guide and the FAQ. They touch neither the player's cookie nor Redis."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.engine.rules import Rules
from game.features.guide.facts import COACH_WINS, WINNABLE, facts
from game.web.views.languages import translated_paths
from game.web.wording.cards import rules_name


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    rates = [(rules_name(Rules(name)), WINNABLE[name], wins) for name, wins in COACH_WINS.items()]
    return render(request, "guide/guide.html", {**facts(), "win_rates": rates})


@require_safe
def faq(request: HttpRequest) -> HttpResponse:
    hosting = {
        "has_private_redis": settings.GOLF_EMBEDDED_REDIS,
        "has_backups": settings.GOLF_AUTOMATIC_BACKUPS,
    }
    return render(request, "guide/faq.html", {**facts(), **hosting, "questions": []})


urlpatterns = [
    *translated_paths("how-to-play/", guide, name="guide"),
    *translated_paths("faq/", faq, name="faq"),
]
