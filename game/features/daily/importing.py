"""The calendar in a download, as any release wrote it."""

import asyncio
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import Annotated, Any, Final

from msgspec import Meta, Raw, Struct

from game.engine.rules import DAILY_RULES, Rules
from game.features.daily import merging
from game.features.daily.model import BEFORE_A_RESET, DayEntry
from game.model import days
from game.model.result import Result
from game.players.caller import Caller
from game.players.download import Download
from game.players.listener import ImportStep
from game.store.transaction import Transaction

_MOST_DAYS: Final = 100 * 366 * len(DAILY_RULES)
_DAYS_BETWEEN_PAUSES: Final = 1000

_Days: Any = Annotated[list[Raw], Meta(max_length=_MOST_DAYS)]
_Cards = Annotated[int, Meta(ge=0, le=35)]


class _Result(Struct):
    cards_left: _Cards
    score: Annotated[int, Meta(ge=0, le=4000)]
    time_ms: Annotated[int, Meta(ge=0, le=10**14)]
    chains: Annotated[tuple[_Cards, ...], Meta(max_length=17)] = ()


class _Day(Struct):
    date: date
    rules: Rules
    ranked: bool
    cleared_in_time: bool
    best: _Result | None
    best_clean: _Result | None
    # Release 1.0 wrote none of these.
    played_in_time: bool | None = None
    in_played_streak: bool = True
    best_in_time: _Result | None = None
    skips_a_day: bool = False

    def __post_init__(self) -> None:
        if self.rules not in DAILY_RULES or self.date < days.FIRST_DAY:
            raise ValueError(f"There is no {self.rules} daily for {self.date}")


async def read(download: Download) -> ImportStep | None:
    parts: list[Raw] | None = download.part("days", _Days)
    written: dict[tuple[date, Rules], _Day] = {}
    for count, raw in enumerate(parts or ()):
        day = download.decode("days", raw, _Day)
        written[day.date, day.rules] = day
        if count % _DAYS_BETWEEN_PAUSES == 0:
            await asyncio.sleep(0)
    return partial(_store, list(written.values())) if written else None


async def _store(written: Sequence[_Day], caller: Caller) -> None:
    since_ms = (await caller.transact(caller.find_or_create_player)).record.since_ms
    latest = days.day_of(caller.services.now_ms(), days.FIRST_ZONE)
    entries = [_entry(day, since_ms) for day in written if day.date <= latest]
    await merging.add_entries(caller, entries, _with_imported)


async def _with_imported(tx: Transaction, own: DayEntry, imported: DayEntry) -> DayEntry:
    if own.counted_in is None and (game := await tx.game(own.game_ids(tx.player_id)[0])):
        # It has been played elsewhere, so the untouched game here is no first try.
        game.assisted = True
        game.kind.note_assistance()
        tx.push(game)
    first, second = sorted((own, imported), key=lambda each: merging.precedence(each, tx.now_ms))
    entry = merging.combined(first, second)
    entry.games = own.games
    return entry


def _entry(day: _Day, since_ms: int) -> DayEntry:
    in_time = day.ranked if day.played_in_time is None else day.played_in_time
    was_reset = in_time and not day.in_played_streak
    return DayEntry(
        date=day.date,
        rules=day.rules,
        imported=True,
        ranked=False,
        day_ends_ms=days.end_ms(day.date),
        skips_a_day=day.skips_a_day,
        counted_in=BEFORE_A_RESET if was_reset else since_ms,
        played_in_time=in_time or day.cleared_in_time,
        cleared_ms=days.start_ms(day.date) if day.cleared_in_time else None,
        best=_result(day.best),
        best_in_time=_result(day.best_in_time or (day.best if day.cleared_in_time else None)),
        best_clean=_result(day.best_clean),
    )


def _result(written: _Result | None) -> Result | None:
    if written is None:
        return None
    return Result(written.cards_left, written.score, written.time_ms, written.chains)
