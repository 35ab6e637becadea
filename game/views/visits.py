"""What the pages on which a game can start have in common."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Final, TypeAlias

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.players import cookie
from game.players.visitor import Visitor
from game.refusals import RefusalError, UnavailableError

View: TypeAlias = Callable[..., Coroutine[Any, Any, HttpResponse]]

# The page is worth more to the visitor than the renewal, which the socket repeats.
_RENEWAL_SECONDS: Final = 0.5


class PageProblemError(Exception):
    def __init__(self, heading: str, message: object, status: int = 404) -> None:
        super().__init__(heading)
        self.context = {"heading": heading, "message": str(message)}
        self.status = status


def visitor_of(request: HttpRequest, player_id: str) -> Visitor:
    return Visitor(player_id, request.META.get("REMOTE_ADDR", ""))


def player_page(view: View) -> View:
    """Sets or renews the cookie and the player's data, and shows a PageProblemError as a page."""

    @require_safe
    @cache_control(private=True, no_cache=True)
    @wraps(view)
    async def page(request: HttpRequest, **parts: Any) -> HttpResponse:
        is_returning = cookie.player_in(request.session) is not None
        player_id = cookie.remember(request.session)
        if is_returning:
            with suppress(UnavailableError, TimeoutError):
                await asyncio.wait_for(visitor_of(request, player_id).visit(), _RENEWAL_SECONDS)
        try:
            return await view(request, **parts)
        except PageProblemError as problem:
            return render(request, "problem.html", problem.context, status=problem.status)
        except RefusalError as refusal:
            context = {"heading": "A short rain delay", "message": str(refusal)}
            return render(request, "problem.html", context, status=refusal.http_status)

    return page
