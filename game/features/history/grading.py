"""Grading a player's recent games in the background, once they have looked at their history."""

from functools import partial
from typing import Final, NamedTuple

from game.analysis.pool import Priority
from game.engine.history import History
from game.engine.messages import Message
from game.features.history import handicap, jobs, store
from game.features.history.migration import open_history
from game.features.history.model import Entry, Mistake
from game.model.limits import HOUR, Limit
from game.players.caller import Caller
from game.players.services import Services
from game.runtime.background import SingleFlight
from game.solver.answers import Habit
from game.store.transaction import Transaction

# Each has one search queued at a time, so that grading can never fill the solver's queue.
_MOST_PLAYERS_AT_ONCE: Final = 64
MOST_MISTAKES_A_GAME: Final = 8
# After the daily deals and puzzles that are made ahead of need.
_PRIORITY: Final = Priority.AHEAD_OF_NEED + 1
_GRADINGS: Final = (
    Limit("grades", "player", 300, HOUR, Message("many_searches")),
    Limit("grades-ip", "network", 3000, HOUR, Message("network_searches")),
)


class OwnMistake(NamedTuple):
    game: str
    # The game just before the move. Its line goes on with what the player did.
    history: History
    habit: Habit | None


class Grader:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._players: SingleFlight[str, None] = SingleFlight()

    def start(self, caller: Caller) -> None:
        """With too many players waiting, this one's turn comes when they next ask."""
        if len(self._players) < _MOST_PLAYERS_AT_ONCE:
            own = Caller(self._services, caller.player_id, caller.limiter.network)
            self._players.start(caller.player_id, partial(grade_waiting, own))


async def grade_waiting(caller: Caller) -> None:
    history = await open_history(caller)
    for entry in await handicap.load_counted(history):
        # Read it again, because another process may be at work on the same player.
        if entry.cost is not None or handicap.costs_of(await history.load([entry.game])):
            continue
        async with caller.limiter.charge(*_GRADINGS):
            cost, found = await caller.services.solver.run(
                jobs.costs, entry.replayed("unaided"), _PRIORITY
            )
        mistakes = [Mistake(after, habit, round(cards, 1)) for after, habit, cards in found]
        costliest = sorted(mistakes, key=lambda each: -each.cost)[:MOST_MISTAKES_A_GAME]
        form = await handicap.load_form(history, entry.rules)
        older = [each for each in form.graded if each not in form.counted]
        await caller.store.transact(partial(_store_grade, entry, round(cost, 2), costliest, older))


async def _store_grade(
    graded: Entry, cost: float, mistakes: list[Mistake], older: list[Entry], tx: Transaction
) -> None:
    entry = await store.find(tx, graded.game)
    # Meanwhile the player may have been erased, or have improved on the line.
    if entry and entry.unaided_line == graded.unaided_line:
        entry.cost, entry.mistakes = cost, tuple(mistakes)
        await store.put(tx, entry)
    # The trend needs only the cost of a game that has left the handicap.
    for each in older:
        if each.mistakes and (stored := await store.find(tx, each.game)):
            stored.mistakes = ()


async def recent_mistakes(caller: Caller, limit: int) -> list[OwnMistake]:
    """From the games graded so far, newest game first. Sealed deals are left out."""
    found = [
        (entry, mistake)
        for entry in await handicap.load_counted(await open_history(caller))
        if not entry.is_sealed(caller.services.now_ms())
        for mistake in entry.mistakes
    ]
    return [
        OwnMistake(entry.game, entry.replayed("unaided").rewound(mistake.after), mistake.habit)
        for entry, mistake in found[:limit]
    ]
