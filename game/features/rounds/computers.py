"""The computers' games of each hole: those of seated opponents, or else the coach's as a guest."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Final

from game.analysis.client import Progress, SolverClient
from game.engine.history import History
from game.engine.messages import Message
from game.engine.position import DRAW
from game.features.opponents import ladder, playing
from game.features.opponents.roster import BY_ID, COACH
from game.features.rounds import store
from game.features.rounds.scorecard import Scorecard
from game.model.errors import ErasedError, RefusalError
from game.players.caller import Caller
from game.players.services import Services
from game.runtime.background import SingleFlight

# After this a scorecard goes out without the computers' strokes, and a push brings them later.
_PATIENCE_SECONDS: Final = 5
# The rest of the solver's time is kept for players who are waiting for an answer.
MOST_COACHES_AT_ONCE: Final = 16
_MOST_AT_ONCE: Final = 256


class RoundComputers:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._playing: SingleFlight[tuple[str, str], None] = SingleFlight()

    def play_ahead(self, card: Scorecard, up_to: int) -> list[asyncio.Task[None]]:
        """Start on those of the first holes that a computer has not played."""
        done = {row.computer: len(row.strokes) for row in card.computers if row.computer}
        tasks = []
        for opponent, count in (
            {COACH.id: len(card.coach_strokes)} if card.has_guest else done
        ).items():
            key, holes = (card.code, opponent), range(count + 1, up_to + 1)
            most = MOST_COACHES_AT_ONCE if opponent == COACH.id else _MOST_AT_ONCE
            if holes and (key in self._playing or len(self._playing) < most):
                tasks.append(self._playing.start(key, partial(self._play, card, opponent, holes)))
        return tasks

    async def wait_for(self, solver: SolverClient, card: Scorecard, number: int) -> None:
        if tasks := self.play_ahead(card, number):
            wait = partial(asyncio.wait, tasks, timeout=_PATIENCE_SECONDS)
            with suppress(RefusalError):
                await solver.wait_for(wait, Progress(Message("computer_finishing_hole")))

    async def _play(self, card: Scorecard, opponent: str, holes: range) -> None:
        services, terms = self._services, card.terms
        for number in holes:
            game = await playing.play(
                services.solver, BY_ID[opponent], terms.deck(number), terms.rules
            )
            await store.change(services, card.code, partial(_post, opponent, number, game))
        await report_win(services, card.code)


async def report_win(services: Services, code: str) -> None:
    """Tell the ladder if a computer has lost this match. It can be repeated."""
    card = await store.load(services, code)
    if card and (win := card.ladder_win):
        player, opponent = win
        with suppress(ErasedError):
            await ladder.record_win(Caller(services, player), opponent)


def _post(opponent: str, number: int, game: History, card: Scorecard) -> None:
    if card.has_guest:
        card.coach.setdefault(number, game.position.strokes)
    for row in card.computers:
        if row.computer == opponent and len(row.strokes) == number - 1:
            row.strokes.append(game.position.strokes)
            if card.terms.is_match:
                row.pace = _pace(game)


def _pace(game: History) -> list[int]:
    steps = zip((DRAW, *game.moves), game.positions(), strict=True)
    return [position.cards_left for move, position in steps if move == DRAW]
