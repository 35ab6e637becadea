"""Grading a player's recent games in the background, once they have looked at their history."""

from collections.abc import Sequence
from functools import partial
from typing import Final, NamedTuple

from game.analysis.pool import Priority
from game.engine.history import History
from game.engine.messages import Message
from game.features.history import grades, handicap, jobs, store
from game.features.history.grades import Grade, GradeBook, Mistake
from game.features.history.model import Entry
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


def waiting(entries: Sequence[Entry], book: GradeBook) -> list[Entry]:
    return [entry for entry in handicap.counted(entries) if book.of(entry) is None]


async def grade_waiting(caller: Caller) -> None:
    redis, player_id = caller.services.redis, caller.player_id
    entries = await store.load(redis, player_id)
    for entry in handicap.counted(entries):
        # Read each time, because another process may be at work on the same player.
        if (await store.load_grades(redis, player_id)).of(entry) is not None:
            continue
        async with caller.limiter.charge(*_GRADINGS):
            costs = await caller.services.solver.run(
                jobs.costs, entry.replayed("unaided"), _PRIORITY
            )
        if not await _keep(caller, entry, _grade_of(*costs)):
            return


def _grade_of(cost: float, mistakes: list[tuple[int, Habit | None, float]]) -> Grade:
    costliest = sorted((Mistake(*each) for each in mistakes), key=lambda each: -each.cost)
    return Grade(cost, tuple(costliest[:MOST_MISTAKES_A_GAME]))


async def _keep(caller: Caller, entry: Entry, grade: Grade) -> bool:
    """False if the player was erased meanwhile."""

    async def change(tx: Transaction) -> bool:
        if await tx.find_player() is None:
            return False
        book = await store.find_grades(tx)
        book.by_tag[grades.tag_of(entry)] = grade
        _prune(book, await store.load(tx.redis, tx.player_id))
        await store.put_grades(tx, book)
        return True

    return (await caller.store.transact(change))[0]


def _prune(book: GradeBook, entries: Sequence[Entry]) -> None:
    """Older games keep only their cost, for the trend."""
    counted = {entry.game for entry in handicap.counted(entries)}
    book.by_tag = {
        grades.tag_of(entry): grade if entry.game in counted else Grade(grade.cost)
        for entry, grade in handicap.graded(entries, book)
    }


async def recent_mistakes(services: Services, player_id: str, limit: int) -> list[OwnMistake]:
    """From the games graded so far, newest game first. Sealed deals are left out."""
    entries = handicap.counted(await store.load(services.redis, player_id))
    book = await store.load_grades(services.redis, player_id)
    found = [
        (entry, mistake)
        for entry, grade in handicap.graded(entries, book)
        if not entry.is_sealed(services.now_ms())
        for mistake in grade.mistakes
    ]
    return [
        OwnMistake(entry.game, entry.replayed("unaided").rewound(mistake.after), mistake.habit)
        for entry, mistake in found[:limit]
    ]
