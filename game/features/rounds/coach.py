"""The coach's own game of each hole, for the scorecard."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Final

from game.analysis import jobs
from game.analysis.client import Progress, SolverClient
from game.analysis.pool import Priority
from game.engine.messages import Message
from game.engine.position import Position
from game.features.rounds import store
from game.features.rounds.scorecard import Scorecard
from game.model.errors import RefusalError
from game.players.services import Services
from game.runtime.background import SingleFlight

# After this a scorecard goes out without the coach's strokes, and a push brings them later.
_PATIENCE_SECONDS: Final = 5
# The rest of the solver's time is kept for players who are waiting for an answer.
MOST_HOLES_AT_ONCE: Final = 16


class RoundCoach:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._playing: SingleFlight[tuple[str, int], None] = SingleFlight()

    def play_ahead(self, card: Scorecard, up_to: int) -> None:
        """Start on those of the first holes that the coach has not played."""
        for number in range(1, up_to + 1):
            if number not in card.coach and len(self._playing) < MOST_HOLES_AT_ONCE:
                self._start(card, number)

    async def wait_for(self, solver: SolverClient, card: Scorecard, number: int) -> None:
        self.play_ahead(card, number)
        if (card.code, number) in self._playing:
            wait = partial(asyncio.wait, [self._start(card, number)], timeout=_PATIENCE_SECONDS)
            with suppress(RefusalError):
                await solver.wait_for(wait, Progress(Message("coach_finishing_hole")))

    def _start(self, card: Scorecard, number: int) -> asyncio.Task[None]:
        return self._playing.start((card.code, number), partial(self._play, card, number))

    async def _play(self, card: Scorecard, number: int) -> None:
        start = Position.dealt(card.terms.deck(number), card.terms.rules)
        playout = await self._services.solver.run(jobs.play_out, start, Priority.LONG)
        strokes = playout.end.strokes
        await store.change(
            self._services, card.code, lambda stored: stored.coach.setdefault(number, strokes)
        )
