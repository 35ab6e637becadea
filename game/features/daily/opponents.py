"""How the computer opponents do at a day's deal.

They play a deal the same way every time, so each process works it out and nothing is stored.
"""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Final, TypeAlias

from django.templatetags.static import static

from game.engine.rules import Rules
from game.features.daily.model import DailyDeal
from game.features.daily.replies import OpponentView
from game.features.opponents.playing import play
from game.features.opponents.roster import COACH, OPPONENTS
from game.model.errors import RefusalError
from game.model.game import unpack_deck
from game.players.services import Services
from game.runtime.background import SingleFlight

_Key: TypeAlias = tuple[str, Rules]

_DEALS_KEPT: Final = 200
_MOST_DEALS_AT_ONCE: Final = 8
_WAIT_SECONDS: Final = 1


class OpponentResults:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._playing: SingleFlight[_Key, list[OpponentView]] = SingleFlight()
        self._kept: dict[_Key, list[OpponentView]] = {}

    async def of(self, deal: DailyDeal, rules: Rules) -> list[OpponentView]:
        """Weakest first. Empty until they have played: only the first to ask waits, and briefly."""
        key = deal.deck, rules
        is_new = key not in self._kept and key not in self._playing
        if is_new and len(self._playing) < _MOST_DEALS_AT_ONCE:
            with suppress(RefusalError, TimeoutError):
                async with asyncio.timeout(_WAIT_SECONDS):
                    await self._playing.result(key, partial(self._play, deal, rules))
        return self._kept.get(key, [])

    async def _play(self, deal: DailyDeal, rules: Rules) -> list[OpponentView]:
        views = []
        for each in OPPONENTS:
            # The coach cleared the deal when it was chosen.
            cards_left, score = 0, deal.par
            if each is not COACH:
                game = await play(self._services.solver, each, unpack_deck(deal.deck), rules)
                cards_left, score = game.position.cards_left, game.position.score
            views.append(OpponentView(each.id, each.name, static(each.picture), cards_left, score))
        self._kept[deal.deck, rules] = views
        if len(self._kept) > _DEALS_KEPT:
            del self._kept[next(iter(self._kept))]
        return views
