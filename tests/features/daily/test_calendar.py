import json
import random
from datetime import date, timedelta

import msgspec
import pytest

from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.rules import DAILY_RULES, Rules
from game.features.daily import calendar, packing
from game.features.daily.model import DayEntry
from game.model import days
from game.model.errors import UnavailableError, UnreadableError
from game.model.result import Result
from game.players import erasing
from game.store import keys
from game.web.wording.catalog import word

DAY = timedelta(days=1)
STUCK = {"cards_left": 29, "score": 80, "time_ms": 61_000, "chains": [3, 0, 2, 1, *[0] * 13]}
CLEARED = {"cards_left": 0, "score": 1140, "time_ms": 95_000, "chains": [10, 10, 10, 5]}


def released(day, **fields):
    """An entry as the first release wrote it."""
    entry = {"format": 1, "date": str(day), "rules": "classic", "ranked": True, "counted_in": 7}
    return json.dumps(entry | fields)


async def store_released(player, entries):
    flat = [part for day, raw in entries.items() for part in (f"{day}:classic", raw)]
    await player.services.redis.call("HSET", keys.of_player(player.id, "days"), *flat)


async def stored(player, part):
    redis, key = player.services.redis, keys.of_player(player.id, part)
    return {
        field.decode(): await redis.call("HGET", key, field)
        for field in await redis.call("HKEYS", key)
    }


def random_result(chance):
    history = History.dealt(numbered_deck(chance.randint(1, 9999)), Rules.RELAXED)
    while (now := history.position).cards_left and (now.playable or now.stock):
        history = history.after(chance.choice(now.playable or ["draw"]))
    return Result(now.cards_left, now.score, chance.randrange(2**32), history.chains)


def test_any_real_entry_packs_and_comes_back_whole():
    chance, month, entries = random.Random(1), packing.Month(), []
    results = [None, *(random_result(chance) for _ in range(120))]
    assert any(result and not result.cards_left for result in results)
    results = sorted(results, key=lambda result: result.cards_left if result else 0)[:20]

    for day in (date(2031, 1, 1) + n * DAY for n in range(31)):
        for rules in DAILY_RULES:
            few = chance.sample(results, 3)
            entry = DayEntry(
                date=day,
                rules=rules,
                day_ends_ms=days.end_ms(day) + chance.randint(-56, 48) * days.QUARTER_HOUR_MS,
                counted_in=chance.choice([None, 1_900_000_000_000, 1_900_000_000_001]),
                cleared_ms=chance.choice([None, days.start_ms(day) + chance.randrange(10**8)]),
                **{flag: chance.random() < 0.5 for flag in ("ranked", "skips_a_day")},
                **{name: chance.choice(few) for name in ("best", "best_in_time", "best_clean")},
            )
            assert month.put(entry)
            entries.append(entry)

    read = packing.decode(month.encode(), "test")
    assert [read.get(entry.date, entry.rules) for entry in entries] == entries


async def test_a_released_year_moves_whole_and_takes_under_60_bytes_a_day(player, clock):
    today = days.day_of(clock())
    year = {
        day: released(day, best=CLEARED, best_clean=STUCK, cleared_ms=days.start_ms(day) + 5)
        for day in (today - back * DAY for back in range(1, 366))
    }
    await store_released(player, year)
    before = await player.entries(), await player.standing(today - DAY)

    await player.open()

    assert ((await player.entries())[:-1], await player.standing(today - DAY)) == before
    assert await stored(player, "days") == {}
    assert await player.streaks() == (365, 365)
    day = msgspec.to_builtins((await player.progress())["days"][0])
    assert json.loads(json.dumps([day["best"], day["best_clean"]])) == [CLEARED, STUCK]
    assert word(before[1].you.share, "en").endswith("🔥🔥🔥🟩")
    key = keys.of_player(player.id, "calendar")
    assert await player.services.redis.call("MEMORY", "USAGE", key, "SAMPLES", 0) < 60 * 365
    assert await player.services.redis.call("TTL", key) > 0


async def test_released_entries_that_cannot_be_packed_or_read_stay_as_they_are(player, clock):
    dates = [days.day_of(clock()) - back * DAY for back in range(1, 6)]
    odd = {
        dates[0]: released(dates[0], best=STUCK, weather="rain"),
        dates[1]: released(dates[1], best=STUCK | {"score": 81}),
        dates[2]: released(dates[2], rules="skins"),
        dates[3]: '{"format": 1, "da',
    }
    await store_released(player, odd | {dates[4]: released(dates[4])})

    await player.open()

    assert await stored(player, "days") == {f"{d}:classic": raw.encode() for d, raw in odd.items()}
    with pytest.raises(UnreadableError):
        await player.open(day=dates[3])
    await player.play(day=dates[0])
    entry = json.loads((await stored(player, "days"))[f"{dates[0]}:classic"])
    assert (entry["weather"], entry["best"]["cards_left"]) == ("rain", 0)


async def test_a_released_daily_tried_on_its_day_and_cleared_late_keeps_both_facts(player, clock):
    day = days.day_of(clock()) - 3 * DAY
    await store_released(player, {day: released(day, best=CLEARED, best_clean=STUCK)})

    (entry,) = await player.entries()

    assert (entry.best.cards_left, entry.best_in_time.cards_left) == (0, 29)


async def test_a_damaged_month_is_set_aside_and_the_daily_goes_on(player):
    key = keys.of_player(player.id, "calendar")
    await player.services.redis.call("HSET", key, "2031-01", b"\x93\x01\xc0\x81\x02\xc4\x01x")
    assert await player.entries() == []

    await player.play()

    assert b"\x93\x01\xc0\x81\x02\xc4\x01x" in (await stored(player, "calendar")).values()
    assert await player.streaks() == (1, 1)


async def test_a_month_of_a_later_format_is_refused_and_left_alone(player):
    later = msgspec.msgpack.encode([packing.FORMAT + 1, "anything"])
    await player.services.redis.call(
        "HSET", keys.of_player(player.id, "calendar"), "2031-01", later
    )

    with pytest.raises(UnavailableError, match="newer_format"):
        await player.open()

    assert await stored(player, "calendar") == {"2031-01": later}


async def test_erasing_removes_the_calendar_and_the_rows(player, clock, monday):
    clock.set(monday)
    await player.play()

    await erasing.erase(player.caller)

    assert await calendar.load_all(player.services.redis, player.id) == []
    assert (await player.other().standing(monday.date())).players == 0
