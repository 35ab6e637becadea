import json
from datetime import date, timedelta

import msgspec
import pytest

from game.engine.rules import Rules
from game.features.daily import calendar, progress, results
from game.features.daily.leaderboards import Leaderboards
from game.features.daily.listener import DailyListener
from game.features.daily.model import DayEntry, PendingResult
from game.model import days
from game.model.errors import ErasedError, UnavailableError, UnreadableError
from game.model.result import Result
from game.players import account, erasing
from game.store import expiry, keys
from game.web.wording.catalog import word
from tests.support.in_process import days_kept, new_caller

DAY = timedelta(days=1)
STUCK = {"cards_left": 29, "score": 80, "time_ms": 61_000, "chains": [3, 0, 2, 1, *[0] * 13]}
CLEARED = {"cards_left": 0, "score": 1140, "time_ms": 95_000, "chains": [10, 10, 10, 5]}
# December 2026 as release 1.1 packed it: Classic lost, and Relaxed lost and then cleared.
PACKED_MONTH = bytes.fromhex(
    "9301cf000001a2ad127e698232c40e0d15fc006ce7fbfd68a500000049"
    "33c41d2d2500fd6ce8fd03328bbfff7cfd0000056500665177fee1fe00000040"
)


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


async def store_year(player, today):
    year = (today - back * DAY for back in range(1, 366))
    await store_released(
        player,
        {
            day: released(day, best=CLEARED, best_clean=STUCK, cleared_ms=days.start_ms(day) + 5)
            for day in year
        },
    )


async def test_an_entry_says_when_it_was_first_opened(player, clock):
    opened_ms = clock()
    await player.open()
    clock.advance(timedelta(hours=1))
    await player.play()

    (day,) = (await player.progress())["days"]
    assert (day["opened_ms"], day["imported"]) == (opened_ms, False)


async def test_a_packed_month_moves_whole_and_lasts_as_long_as_its_player(player, services):
    await account.rename(player.caller, "Ann")
    await services.redis.call(
        "HSET", keys.of_player(player.id, "calendar"), "2026-12", PACKED_MONTH
    )
    await services.redis.call(
        *expiry.schedule(await services.uptime.due_ms(9 * DAY), keys.player(player.id))
    )
    await services.redis.call(*expiry.cancel(keys.of_player(player.id, "dailies")))

    classic, relaxed = await player.entries()

    lost = Result(5, 605, 73, (1, 2, 0, 3, 0, 8, 8, 1, 2, 1, 0, 0, 1, 1, 0, 1, 1))
    assert classic == DayEntry(
        format=DayEntry.FORMAT,
        date=date(2026, 12, 25),
        rules=Rules.CLASSIC,
        ranked=True,
        day_ends_ms=1798239600000,
        counted_in=1798200000105,
        played_in_time=True,
        **dict.fromkeys(["best", "best_in_time", "best_clean"], lost),
    )
    assert (relaxed.best.score, relaxed.best.time_ms, relaxed.best_clean.score) == (960, 1381, 700)
    assert await stored(player, "calendar") == {}
    assert await days_kept(services, keys.of_player(player.id, "dailies")) == 9


async def test_a_released_year_moves_whole_and_takes_under_400_bytes_a_day(player, clock):
    today = days.day_of(clock())
    await store_year(player, today)

    await player.open()

    assert (len(await player.entries()), await stored(player, "days")) == (366, {})
    assert await player.streaks() == (365, 365)
    day = msgspec.to_builtins((await player.progress())["days"][0])
    assert json.loads(json.dumps([day["best"], day["best_clean"]])) == [CLEARED, STUCK]
    assert word((await player.standing(today - DAY)).you.share, "en").endswith("🔥🔥🔥🟩")
    assert max(map(len, (await stored(player, "dailies")).values())) < 400


async def test_a_game_that_was_open_before_the_upgrade_goes_on_with_its_entry(player, clock):
    today = (await player.open()).date
    await player.services.redis.call("DEL", keys.of_player(player.id, "dailies"))
    await store_released(player, {today: released(today, best=STUCK, best_clean=STUCK)})
    player.caller = new_caller(player.services, player.id)

    await player.draw()
    await player.win()

    (entry,) = await player.entries()
    assert (entry.best.cards_left, entry.best_clean.cards_left) == (0, 29)


async def test_pages_read_a_few_days_and_the_download_has_them_all(player, clock, monkeypatch):
    today, redis = days.day_of(clock()), player.services.redis
    await store_year(player, today)
    download = await DailyListener().export(player.caller)
    sizes, call = [], redis.call

    async def measured(*command):
        sizes.append(len(repr(answer := await call(*command))))
        return answer

    monkeypatch.setattr(redis, "call", measured)
    latest = await player.progress()
    earlier = await progress.load(player.caller, None, None, today - 364 * DAY, 5)

    assert (len(download["days"]), latest["dates_played"]) == (365, 365)
    assert (latest["days"], earlier["days"]) == (download["days"][-31:], download["days"][:2])
    assert sum(sizes) < 40_000


@pytest.mark.parametrize("query", ["count=101", "count=-1", "count=x", "until=2031-02-30"])
def test_a_bad_page_of_the_calendar_is_refused(tab, query):
    assert tab.player.get(f"/api/calendar/?{query}").status == 400


async def test_a_damaged_entry_bars_only_its_own_daily_and_a_summary_is_made_again(player, clock):
    first = await player.play()
    clock.advance(DAY)
    await player.play()
    key = keys.of_player(player.id, "dailies")
    await player.services.redis.call("HSET", key, f"{first}:classic", "?", "summary", "?")
    player.caller = new_caller(player.services, player.id)

    with pytest.raises(UnreadableError):
        await player.open(day=first)
    assert await player.streaks() == (1, 1)
    clock.advance(DAY)
    await player.play()

    assert await player.streaks() == (2, 2)
    assert (await stored(player, "dailies"))[f"{first}:classic"] == b"?"


async def test_a_released_daily_tried_on_its_day_and_cleared_late_keeps_both_facts(player, clock):
    day = days.day_of(clock()) - 3 * DAY
    await store_released(player, {day: released(day, best=CLEARED, best_clean=STUCK)})

    (entry,) = await player.entries()

    assert (entry.best.cards_left, entry.best_in_time.cards_left) == (0, 29)


async def test_damaged_released_data_is_set_aside_and_the_daily_goes_on(player):
    key = keys.of_player(player.id, "calendar")
    await player.services.redis.call("HSET", key, "2031-01", b"\x93\x01\xc0\x81\x02\xc4\x01x")
    await store_released(player, {"2030-12-01": '{"format": 1, "da'})
    assert await player.entries() == []

    await player.play()

    damaged = {b"\x93\x01\xc0\x81\x02\xc4\x01x", b'{"format": 1, "da'}
    assert damaged < set((await stored(player, "dailies")).values())
    assert await player.streaks() == (1, 1)


async def test_a_month_of_a_later_format_is_refused_and_left_alone(player):
    later = msgspec.msgpack.encode([2, "anything"])
    await player.services.redis.call(
        "HSET", keys.of_player(player.id, "calendar"), "2031-01", later
    )

    with pytest.raises(UnavailableError, match="newer_format"):
        await player.open()

    assert await stored(player, "calendar") == {"2031-01": later}


async def test_erasing_removes_the_calendar_and_the_rows(player, clock, monday):
    clock.set(monday)
    await player.play()
    # A damaged entry still leads to its leaderboard.
    await player.services.redis.call(
        "HSET", keys.of_player(player.id, "dailies"), f"{monday.date()}:classic", "?"
    )

    await erasing.erase(player.caller)

    assert await calendar.load_all(player.services.redis, player.id) == []
    assert (await player.other().standing(monday.date())).players == 0


async def test_a_result_posted_after_an_erase_has_passed_is_taken_back(player, clock, monday):
    clock.set(monday)
    await player.play()
    await erasing.erase(player.caller)

    with pytest.raises(ErasedError):
        await results.post(
            player.caller, PendingResult(monday.date(), Rules.CLASSIC, True, Result(0, 600, 1))
        )

    top = await Leaderboards(player.services.redis, monday.date(), Rules.CLASSIC).top(1)
    assert (top.rows, any(top.tally.values())) == ({"clean": [], "open": []}, False)
