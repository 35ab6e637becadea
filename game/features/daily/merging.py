"""Adding another calendar to a player's: a merged player's, or one from a download."""

import math
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Final

from msgspec.structs import replace

from game.features.daily import calendar, results
from game.features.daily.leaderboards import Leaderboards
from game.features.daily.model import BEFORE_A_RESET, DayEntry
from game.features.daily.summary import counts_as_played
from game.model.result import Result
from game.players.caller import Caller
from game.players.listener import Listener, MergedPlayer
from game.store.transaction import Transaction

_ENTRIES_A_COMMIT: Final = 50


class CalendarReader(Listener):
    """For a feature that works out final results from calendars."""

    async def before_calendars_merge(self, caller: Caller, merged: MergedPlayer) -> None:
        """Store whatever is final, while each player's calendar is still their own."""


async def merge(caller: Caller, merged: MergedPlayer) -> None:
    redis = caller.services.redis
    for reader in caller.services.listeners(CalendarReader):
        await reader.before_calendars_merge(caller, merged)
    entries = [
        replace(each, games=each.game_ids(merged.id), counted_in=_counted_in(each, merged))
        for each in await calendar.load_all(redis, merged.id)
    ]
    await add_entries(caller, entries, _merged)
    for entry in entries:
        boards = Leaderboards(redis, entry.date, entry.rules)
        await results.restate(caller, boards, merged.id)
        await caller.undo_if_erased(partial(boards.remove, caller.player_id))


async def add_entries(
    caller: Caller,
    entries: Sequence[DayEntry],
    resolve: Callable[[Transaction, DayEntry, DayEntry], Awaitable[DayEntry]],
) -> None:
    """``resolve`` makes one entry of the player's own and the added one, where both exist."""

    async def change(batch: Sequence[DayEntry], tx: Transaction) -> None:
        await caller.find_or_create_player(tx)
        added = []
        for entry in batch:
            own = await calendar.find(tx, entry.date, entry.rules)
            added.append(await resolve(tx, own, entry) if own else entry)
        await calendar.put(tx, *added)

    for at in range(0, len(entries), _ENTRIES_A_COMMIT):
        await caller.transact(partial(change, entries[at : at + _ENTRIES_A_COMMIT]))


def precedence(entry: DayEntry, now_ms: int) -> int:
    """Lowest first. A deal that was opened and never touched was no try."""
    if entry.imported:
        return 2
    if entry.counted_in is not None:
        return 0
    return 1 if entry.can_be_ranked(now_ms) else 3


def combined(first: DayEntry, second: DayEntry) -> DayEntry:
    """The first keeps all that is ranked. The calendar and the streaks take the better of each."""
    if first.imported and second.imported:
        first = replace(
            first,
            best_in_time=_better(first.best_in_time, second.best_in_time),
            best_clean=_better(first.best_clean, second.best_clean),
        )
    counted = (each.counted_in for each in (first, second) if each.counted_in is not None)
    return replace(
        first,
        counted_in=max(counted, default=None),
        skips_a_day=first.skips_a_day or second.skips_a_day,
        played_in_time=first.played_in_time or second.played_in_time,
        cleared_ms=first.cleared_ms or second.cleared_ms,
        best=_better(first.best, second.best),
    )


def _counted_in(entry: DayEntry, merged: MergedPlayer) -> int | None:
    if counts_as_played(entry, None) and not counts_as_played(entry, merged.player.record):
        return BEFORE_A_RESET
    return merged.counted_in(entry.counted_in)


async def _merged(tx: Transaction, own: DayEntry, theirs: DayEntry) -> DayEntry:
    if theirs.games[0] in own.games:
        return own
    own = replace(own, games=own.game_ids(tx.player_id))
    is_own_first = await _order(tx, own) <= await _order(tx, theirs)
    first, second = (own, theirs) if is_own_first else (theirs, own)
    await results.unrank(tx, second.games[0])
    return replace(combined(first, second), games=first.games + second.games)


async def _order(tx: Transaction, entry: DayEntry) -> tuple[int, int, float]:
    """An entry with no opening time is from an earlier release, so older than any that has one."""
    return precedence(entry, tx.now_ms), entry.opened_ms or 0, await _finished_ms(tx, entry)


async def _finished_ms(tx: Transaction, entry: DayEntry) -> float:
    result, game = entry.best_clean or entry.best, await tx.game(entry.games[0])
    if result is None:
        return math.inf
    if game and game.first_move_ms:
        return game.first_move_ms + result.time_ms
    # Nothing dates a loss whose game has expired. Taking it as the first flatters nobody.
    return entry.cleared_ms or 0


def _better(one: Result | None, other: Result | None) -> Result | None:
    return other if other and other.beats(one) else one
