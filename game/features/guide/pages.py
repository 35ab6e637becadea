"""The guide and the FAQ. They touch neither the session nor Redis."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from game.features.guide.facts import facts


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    return render(request, "guide/guide.html", facts())


@require_safe
def faq(request: HttpRequest) -> HttpResponse:
    return render(request, "guide/faq.html", {**facts(), "questions": []})


urlpatterns = [
    path("how-to-play/", guide, name="guide"),
    path("faq/", faq, name="faq"),
]
