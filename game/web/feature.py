"""What a feature adds to the site. Its ``feature`` module holds one of these as ``FEATURE``."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from django.urls import URLPattern

from game.players.listener import Listener
from game.players.services import Services
from game.web.socket.router import Handler
from game.web.wording.catalog import Wording


@dataclass(frozen=True, kw_only=True)
class Feature:
    listener: Listener = field(default_factory=Listener)
    handlers: Sequence[Handler] = ()
    urlpatterns: Sequence[URLPattern] = ()
    wording: Sequence[Wording] = ()
    # Work done ahead of need. Each runs for the life of every web process.
    tasks: Sequence[Callable[[Services], Awaitable[None]]] = ()
