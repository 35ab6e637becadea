"""A player's calendar: one hash, with an entry for each daily that they have opened."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Final

from game.engine.rules import DAILY_RULES, Rules
from game.features.daily import model, released
from game.features.daily.model import DayEntry
from game.features.daily.store import CALENDAR_PART, SUMMARY_FIELD, calendar_key, entry_field
from game.features.daily.summary import Summary
from game.model.days import ONE_DAY
from game.model.player import Record
from game.store import codec
from game.store.client import RedisClient, Script
from game.store.transaction import Transaction

PLAYER_PARTS: Final = (CALENDAR_PART, *released.PARTS)

_DATES_A_READ: Final = 100
_MONTH_OR_DATE: Final = re.compile(r"(\d{4}-\d\d)(-\d\d)?")

# KEYS: the calendar, then the released ones. Nil if those are still to be migrated.
_READ: Final = Script("""
if redis.call('EXISTS', KEYS[2], KEYS[3]) > 0 then return false end
return redis.call('HMGET', KEYS[1], unpack(ARGV))
""")


async def find(tx: Transaction, day: date, rules: Rules) -> DayEntry | None:
    """Store a change to it with ``put``."""
    entry = await tx.find(DayEntry, tx.address(CALENDAR_PART, entry_field(day, rules)))
    if entry is None:
        # If this brings the entry, the commit conflicts and the change runs again.
        await released.migrate(tx.redis, tx.player_id)
    return entry


async def put(tx: Transaction, *entries: DayEntry) -> None:
    """After ``find``."""
    for entry in entries:
        await tx.put(tx.address(CALENDAR_PART, entry_field(entry.date, entry.rules)), entry)
    address, record = tx.address(CALENDAR_PART, SUMMARY_FIELD), (await tx.player()).record
    summary = await _summary(tx.redis, tx.player_id, await tx.find_bytes(address), record)
    summary.add(entries, record)
    await tx.put(address, codec.encode(summary))


async def load_entry(
    redis: RedisClient, player_id: str, day: date, rules: Rules
) -> DayEntry | None:
    return next((e for e in await load(redis, player_id, day, day) if e.rules == rules), None)


async def game_id(redis: RedisClient, player_id: str, day: date, rules: Rules) -> str:
    """Of the game that counts, which may have come from a merged player."""
    entry = await load_entry(redis, player_id, day, rules)
    return entry.game_ids(player_id)[0] if entry else model.game_id(player_id, day, rules)


async def load(redis: RedisClient, player_id: str, first: date, last: date) -> list[DayEntry]:
    """Oldest first."""
    return await load_dates(redis, player_id, dates_from(first, last))


async def load_dates(redis: RedisClient, player_id: str, dates: Sequence[date]) -> list[DayEntry]:
    """In the order of ``dates``, and a part at a time, so that a long list holds up nobody."""
    key, entries = calendar_key(player_id), []
    for at in range(0, len(dates), _DATES_A_READ):
        part = dates[at : at + _DATES_A_READ]
        fields = [entry_field(day, rules) for day in part for rules in DAILY_RULES]
        stored = await _read(redis, player_id, fields)
        entries += [each for raw in stored if (each := codec.decode_or_skip(DayEntry, raw, key))]
    return entries


async def load_all(redis: RedisClient, player_id: str) -> list[DayEntry]:
    return await load_dates(redis, player_id, await stored_dates(redis, player_id))


async def load_summary(redis: RedisClient, player_id: str, record: Record | None) -> Summary:
    (raw,) = await _read(redis, player_id, [SUMMARY_FIELD])
    return await _summary(redis, player_id, raw, record)


async def stored_dates(redis: RedisClient, player_id: str) -> list[date]:
    """Every date that may have an entry. Only field names are read, so no damage hides one."""
    dates: set[date] = set()
    # The released keys come first, so that an entry that is being migrated is not missed.
    for key in (*released.keys_of(player_id), calendar_key(player_id)):
        for field in await redis.call("HKEYS", key):
            if found := _MONTH_OR_DATE.search(field.decode()):
                first = date.fromisoformat(found[1] + (found[2] or "-01"))
                dates.update([first] if found[2] else dates_from(first, first + 30 * ONE_DAY))
    return sorted(dates)


def dates_from(first: date, last: date) -> list[date]:
    return [first + count * ONE_DAY for count in range((last - first).days + 1)]


async def _summary(
    redis: RedisClient, player_id: str, raw: bytes | None, record: Record | None
) -> Summary:
    summary = codec.decode_or_skip(Summary, raw, calendar_key(player_id)) if raw else Summary()
    if summary is None:
        summary = Summary.of(await load_all(redis, player_id), record)
    summary.apply_reset(record)
    return summary


async def _read(redis: RedisClient, player_id: str, fields: Sequence[str]) -> list[bytes | None]:
    keys = [calendar_key(player_id), *released.keys_of(player_id)]
    while (stored := await redis.run(_READ, keys, fields)) is None:
        await released.migrate(redis, player_id)
    return list(stored)
