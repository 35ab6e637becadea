"""Two calendars become one, by a merge or an import, and no second try is ranked."""

import itertools
import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.engine.rules import Rules
from game.features.daily import calendar, moderation, progress, results
from game.features.daily.model import PendingResult
from game.model.errors import BadMessageError
from game.players import account, importing, merging
from game.web.wording.catalog import encoder
from tests.support.crashes import crashes
from tests.support.in_process import stored_player

DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)
FORMATS = Path(__file__).parents[2] / "data" / "formats"


@pytest.fixture
def today(monday, clock):
    clock.set(monday + DAY / 2)
    return monday.date()


async def merge(source, survivor):
    await merging.merge(source.services, source.id, survivor.id)


async def rows(player, day):
    """Cards left and whether it is the player's, on each leaderboard, and the tally."""
    standing = await player.standing(day)
    boards = (standing.clean, standing.open)
    return *([(row.cards_left, row.you) for row in each] for each in boards), standing.players


async def two_tries(first, clock):
    """The first is opened first, and lost after the second has been won."""
    second = first.other()
    await first.open()
    clock.advance(MINUTE)
    await second.play()
    clock.advance(MINUTE)
    await first.lose()
    return second, [(first.game.history.position.cards_left, True)]


async def download_of(player):
    days = progress.day_views(await player.entries(), (await stored_player(player.caller)).record)
    return json.loads(encoder("en").encode({"format": 1, "record": {"since_ms": 1}, "days": days}))


async def put_back(player, download):
    await importing.import_download(player.caller, json.dumps(download).encode())


async def test_a_merge_joins_streaks_and_brings_rows_and_games(player, today, clock):
    phone = player.other()
    for each in (phone, player, phone):
        await each.play()
        clock.advance(DAY)
    await phone.open()
    await phone.draw()

    await merge(phone, player)

    assert await player.streaks() == (4, 3)
    assert await rows(player, today) == ([(0, True)], [(0, True)], 1)
    facts = await player.open()
    assert (player.game.id, player.game.moves, facts.clean) == (phone.game.id, 1, True)


@pytest.mark.parametrize("first_survives", [True, False])
async def test_the_try_opened_first_is_ranked(player, today, clock, first_survives):
    second, lost = await two_tries(player, clock)
    second_try, won = second.game, (await second.entries())[0].best
    source, survivor = (second, player) if first_survives else (player, second)

    await merge(source, survivor)
    survivor.game = second_try
    await survivor.win()
    await results.post(survivor.caller, PendingResult(today, Rules.CLASSIC, True, won))

    assert await rows(survivor, today) == (lost, lost, 1)
    assert await survivor.streaks() == (1, 1)


async def test_with_no_opening_times_the_earlier_finish_is_ranked(player, today, clock):
    second, _ = await two_tries(player, clock)
    for each in (player, second):

        async def as_released(tx):
            entry = await calendar.find(tx, today, Rules.CLASSIC)
            await calendar.put(tx, replace(entry, opened_ms=None))

        await each.caller.transact(as_released)

    await merge(second, player)

    assert await rows(player, today) == ([(0, True)], [(0, True)], 1)


async def test_a_deal_that_was_only_opened_was_no_try(player, today, clock):
    await player.open()
    clock.advance(MINUTE)
    await (phone := player.other()).play()

    await merge(phone, player)

    assert await rows(player, today) == ([(0, True)], [(0, True)], 1)


async def test_a_removal_by_the_host_stands(player, today, clock):
    second, _ = await two_tries(player, clock)
    await moderation.remove_result(player.caller, today, Rules.CLASSIC)
    download = await download_of(second)

    await merge(player, second)
    await put_back(second, download)
    await second.play()

    assert await rows(second, today) == ([], [], 0)


async def test_a_merge_survives_a_crash_at_any_step(player, today, clock):
    services = player.services
    for last_step in itertools.count(10, 2):
        clock.set(datetime(2041, 2, 1, 12, tzinfo=UTC) + last_step * DAY)
        first = player.other()
        survivor, lost = await two_tries(first, clock)

        has_crashed = await crashes(merge(first, survivor), services, after_steps=last_step)
        await merge(first, survivor)

        assert await rows(survivor, first.game.kind.date) == (lost, lost, 1)
        if not has_crashed:
            break
    assert last_step > 10


async def test_an_import_restores_streaks_once_and_ranks_nothing(player, today, clock):
    await player.play()
    older = await download_of(player)
    clock.advance(DAY)
    await player.play()
    newer, restored = await download_of(player), player.other()

    for download in (older, newer, older):
        await put_back(restored, download)

    found = await restored.progress()
    assert (await restored.streaks(), found["dates_played"]) == ((2, 2), 2)
    assert [(day["imported"], day["ranked"]) for day in found["days"]] == [(True, False)] * 2
    assert await rows(restored, today) == ([(0, False)], [(0, False)], 1)


@pytest.mark.parametrize("was_opened", [True, False])
async def test_an_imported_daily_is_ranked_today_but_not_as_a_first_try(player, today, was_opened):
    await player.play()
    restored = player.other()
    if was_opened:
        await restored.open()
    await put_back(restored, await download_of(player))

    await restored.open()
    await restored.lose()

    lost = (restored.game.history.position.cards_left, True)
    assert await rows(restored, today) == ([(0, False)], [(0, False), lost], 2)


async def test_what_was_played_here_wins_over_an_import(player, today, clock):
    second, _ = await two_tries(player, clock)
    (before,) = await player.entries()

    await put_back(player, await download_of(second))

    (after,) = await player.entries()
    assert replace(after, best=before.best, cleared_ms=None) == before


@pytest.mark.parametrize("sample", ["1.json", "2.json"])
async def test_the_downloads_of_the_releases_are_read(player, today, sample):
    download = json.loads((FORMATS / sample).read_text())["shown"]["export"]

    await put_back(player, download)

    found = json.loads(encoder("en").encode(await player.progress()))
    assert found["streak"]["best"] == download["streak"]["best"] == 1
    for shown, written in zip(found["days"], download["days"], strict=True):
        assert shown == shown | written | {"ranked": False}


@pytest.mark.parametrize("damage", [{"rules": "strict"}, {"date": "1999-01-01"}, {"best": 3}])
async def test_a_damaged_day_refuses_the_whole_file(player, today, damage):
    await player.play()
    download, restored = await download_of(player), player.other()
    download["days"].append(download["days"][0] | damage)

    with pytest.raises(BadMessageError, match="download_damaged"):
        await put_back(restored, download)

    assert (await restored.entries(), await stored_player(restored.caller)) == ([], None)


@pytest.mark.parametrize("way", ["merge", "import"])
async def test_days_from_before_a_reset_stay_out_of_the_streaks(player, today, clock, way):
    await player.play()
    clock.advance(DAY)
    await account.reset_statistics(player.caller)
    await player.play()
    survivor = player.other()
    clock.advance(DAY)
    await survivor.play()

    if way == "merge":
        await merge(player, survivor)
    else:
        await put_back(survivor, await download_of(player))

    assert await survivor.streaks() == (2, 2)
    assert [day["cleared_in_time"] for day in (await survivor.progress())["days"]] == [True] * 3
