"""Grading a player's recent games in the background, and what other features ask of the grades."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Final, NamedTuple

from game.analysis.pool import Priority
from game.engine.history import History
from game.engine.messages import Message
from game.engine.rules import Rules
from game.features.history import caps, handicap, jobs, store
from game.features.history.migration import open_history
from game.features.history.model import Entry, Mistake
from game.features.history.store import Standing, place_of
from game.model.errors import UnreadableError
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
# Just after a finish, the player often takes back a play and finishes better.
SECONDS_AFTER_A_GAME: Final = 5
_GRADINGS: Final = (
    Limit("grades", "player", 300, HOUR, Message("many_searches")),
    Limit("grades-ip", "network", 3000, HOUR, Message("network_searches")),
)
_UNGRADED: Final = [group for group in store.GROUPS if group.standing is Standing.UNGRADED]


class OwnMistake(NamedTuple):
    game: str
    # The game just before the move. Its line goes on with what the player did.
    history: History
    habit: Habit | None


class Grader:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._players: SingleFlight[str, None] = SingleFlight()
        self._delayed: SingleFlight[str, None] = SingleFlight()

    def start(self, caller: Caller) -> asyncio.Task[None] | None:
        """With too many players waiting, this one's turn comes after their next game."""
        if len(self._players) >= _MOST_PLAYERS_AT_ONCE:
            return None
        own = Caller(self._services, caller.player_id, caller.limiter.network)
        return self._players.start(caller.player_id, partial(grade_waiting, own))

    def start_soon(self, caller: Caller) -> None:
        async def wait_and_start() -> None:
            await asyncio.sleep(SECONDS_AFTER_A_GAME)
            self.start(caller)

        if self._services.works_ahead:
            self._delayed.start(caller.player_id, wait_and_start)


async def grade_waiting(caller: Caller) -> None:
    """Oldest first, so that the caps see the handicap as it was after each game."""
    history = await open_history(caller)
    if not await history.places(_UNGRADED, 1):
        return
    for rules in Rules:
        # Read again each time: more games end, and another process may be at work on them.
        while (form := await handicap.load_form(history, rules)).waiting:
            graded = form.waiting[-1]
            await _grade(caller, graded)
            uptime_ms = await caller.services.uptime.now_ms()
            await caller.store.transact(partial(_store_grade, graded, form, uptime_ms))
            caller.store.trim_cache(None)


async def _grade(caller: Caller, entry: Entry) -> None:
    async with caller.limiter.charge(*_GRADINGS):
        found = await caller.services.solver.run(jobs.costs, entry.replayed("unaided"), _PRIORITY)
    mistakes = [Mistake(after, habit, round(cards, 1)) for after, habit, cards in found.mistakes]
    entry.cost, entry.stakes = round(found.cards, 2), round(found.stakes, 2)
    entry.mistakes = tuple(sorted(mistakes, key=lambda each: -each.cost)[:MOST_MISTAKES_A_GAME])


async def _store_grade(graded: Entry, form: handicap.Form, uptime_ms: int, tx: Transaction) -> None:
    entry = await store.find(tx, graded.game)
    # Meanwhile the player may have been erased, or have improved on the line.
    if entry is None or entry.graded_line != graded.graded_line:
        return
    entry.take_grade_of(graded)
    await store.put(tx, entry)
    earlier = [each for each in form.graded if place_of(each) < place_of(entry)]
    low = caps.low_of(handicap.latest([entry, *earlier]), uptime_ms)
    with suppress(UnreadableError):
        await caps.keep_lower(entry.rules, low, uptime_ms, tx)
    # The trend needs only the cost of a game that has left the handicap.
    for each in form.graded:
        if each.mistakes and each not in form.counted and (old := await store.find(tx, each.game)):
            old.mistakes = ()


async def playing_handicap(caller: Caller, rules: Rules, wait_seconds: float) -> float | None:
    history = await open_history(caller)
    form = await handicap.load_form(history, rules)
    if form.waiting and (task := caller.services.get(Grader).start(caller)) and wait_seconds:
        await asyncio.wait([task], timeout=wait_seconds)
        form = await handicap.load_form(history, rules)
    return await capped_handicap(caller, form)


async def capped_handicap(caller: Caller, form: handicap.Form) -> float | None:
    if not (games := handicap.latest(form.graded)):
        return None
    uptime_ms = await caller.services.uptime.now_ms()
    low = caps.low_of(games, uptime_ms)

    async def keep_lower(tx: Transaction) -> caps.Low:
        is_known = await tx.find_player()
        return await caps.keep_lower(games[0].rules, low, uptime_ms, tx) if is_known else low

    with suppress(UnreadableError):
        low, _ = await caller.store.transact(keep_lower)
    return caps.capped(games, low.at(uptime_ms))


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
