"""A player's calendar: an entry for each daily that they have opened.

Entries are packed by month. The ``days`` hash has the others as JSON: those of the first release
until they are moved, and any that packing would not keep whole.
"""

import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from typing import Final

from game.engine.rules import DAILY_RULES, Rules
from game.features.daily import packing
from game.features.daily.model import DayEntry
from game.model.days import ONE_DAY
from game.model.errors import RefusalError, UnreadableError
from game.players.caller import Caller
from game.store import codec, keys
from game.store.client import RedisClient, Script, pairs
from game.store.commit import Address
from game.store.transaction import Transaction

log = logging.getLogger(__name__)

MONTHS_PART: Final = "calendar"
JSON_PART: Final = "days"
PLAYER_PARTS: Final = (MONTHS_PART, JSON_PART)

# One script reads both hashes, so an entry that is being moved is never missed.
# ARGV: the number of months, the months, then the JSON fields.
_READ: Final = Script("""
return {redis.call('HMGET', KEYS[1], unpack(ARGV, 2, ARGV[1] + 1)),
        redis.call('HMGET', KEYS[2], unpack(ARGV, ARGV[1] + 2))}
""")
_READ_ALL: Final = Script("return {redis.call('HGETALL', KEYS[1]), redis.call('HVALS', KEYS[2])}")
_READ_JSON: Final = Script("return redis.call('HGETALL', KEYS[1])")


async def find(tx: Transaction, day: date, rules: Rules) -> DayEntry | None:
    """A change to it is stored by ``put``."""
    address = tx.address(JSON_PART, _field(day, rules))
    return (await _month(tx, day)).get(day, rules) or codec.decode(
        DayEntry, await tx.find_bytes(address), " ".join(address)
    )


async def put(tx: Transaction, entry: DayEntry) -> None:
    month = await _month(tx, entry.date)
    was_packed, fits = month.get(entry.date, entry.rules) is not None, month.put(entry)
    await tx.put(tx.address(MONTHS_PART, _month_field(entry.date)), month.encode())
    if not (was_packed and fits):
        address = tx.address(JSON_PART, _field(entry.date, entry.rules))
        await tx.find_bytes(address)
        await tx.put(address, b"" if fits else codec.encode(entry))


async def load(redis: RedisClient, player_id: str, first: date, last: date) -> list[DayEntry]:
    """The entries of up to a few months, oldest first, in one round trip."""
    dates = _dates(first, last)
    months = list(dict.fromkeys(map(_month_field, dates)))
    fields = [_field(day, rules) for day in dates for rules in DAILY_RULES]
    packed, loose = await redis.run(_READ, _keys(player_id), [len(months), *months, *fields])
    return _entries(player_id, dict(zip(months, packed, strict=True)), loose, dates)


async def load_all(redis: RedisClient, player_id: str) -> list[DayEntry]:
    packed, loose = await redis.run(_READ_ALL, _keys(player_id))
    months, dates = dict(pairs(packed)), []
    for name in months:
        # Not a field that was set aside as damaged.
        with suppress(ValueError):
            first = date.fromisoformat(f"{name}-01")
            dates += [
                day for day in _dates(first, first + 30 * ONE_DAY) if day.month == first.month
            ]
    return _entries(player_id, months, loose, dates)


async def pack_released(caller: Caller) -> None:
    """Move the JSON entries into their months. What cannot be read or packed stays as it is."""
    key = keys.of_player(caller.player_id, JSON_PART)

    async def move(tx: Transaction) -> None:
        months: dict[str, packing.Month] = {}
        for field, raw in pairs(await caller.services.redis.run(_READ_JSON, [key])):
            with suppress(RefusalError):
                entry = codec.decode(DayEntry, raw, f"{key} {field}")
                if entry is None or field != _field(entry.date, entry.rules):
                    continue
                if (name := _month_field(entry.date)) not in months:
                    months[name] = await _month(tx, entry.date)
                is_new = entry.rules in DAILY_RULES and not months[name].get(
                    entry.date, entry.rules
                )
                if is_new and months[name].put(entry):
                    tx.expected[Address(key, field)] = raw
                    await tx.put(Address(key, field), b"")
        for name, month in months.items():
            await tx.put(tx.address(MONTHS_PART, name), month.encode())

    await caller.transact(move)


async def _month(tx: Transaction, day: date) -> packing.Month:
    """A damaged month would bar the daily for weeks, so it is set aside."""
    address = tx.address(MONTHS_PART, _month_field(day))
    raw = await tx.find_bytes(address)
    try:
        return packing.decode(raw, " ".join(address))
    except UnreadableError:
        aside = tx.address(MONTHS_PART, f"{address.field}:damaged:{tx.now_ms}")
        await tx.put(aside, raw)
        await tx.put(address, b"")
        log.error("It is being moved to the field %s", aside.field)
        return packing.Month()


def _entries(
    player_id: str,
    packed: Mapping[str, bytes | None],
    loose: Iterable[bytes | None],
    dates: Iterable[date],
) -> list[DayEntry]:
    months_key, json_key = _keys(player_id)
    found = [codec.decode_or_skip(DayEntry, raw, json_key) for raw in loose if raw]
    months: dict[str, packing.Month] = {}
    for day in dates:
        if (name := _month_field(day)) not in months:
            months[name] = packing.Month()
            with suppress(UnreadableError):
                months[name] = packing.decode(packed[name], f"{months_key} {name}")
        found += [months[name].get(day, rules) for rules in DAILY_RULES]
    by_daily = {(entry.date, entry.rules): entry for entry in found if entry}
    return [by_daily[daily] for daily in sorted(by_daily)]


def _dates(first: date, last: date) -> list[date]:
    return [first + count * ONE_DAY for count in range((last - first).days + 1)]


def _keys(player_id: str) -> list[str]:
    return [keys.of_player(player_id, part) for part in PLAYER_PARTS]


def _month_field(day: date) -> str:
    return day.isoformat()[:7]


def _field(day: date, rules: Rules) -> str:
    return f"{day}:{rules}"
