import json
import time
from datetime import UTC, date, datetime, timedelta

import pytest

from game.features.daily.store import day_key
from game.model import days
from game.store import keys
from tests.known import known_game
from tests.support.in_process import stored_player
from tests.support.site import DAILY_SEED
from tests.support.stored import redis_of

NEW_YEAR = date(2031, 1, 1)


def standing(tab, day=None, rules="relaxed"):
    return tab.player.json(f"/api/daily/{day or tab.board['daily']['date']}/{rules}/")


def streak(tab):
    streaks = tab.player.json("/api/progress/")["streak"]
    return streaks["current"], streaks["best"]


def test_a_player_has_one_game_a_day_and_keeps_the_ordinary_one(dealt, open_socket):
    tab = open_socket(dealt)
    ordinary = tab.do("open")
    daily = tab.do("daily", rules="classic")
    tab.move("draw")

    again = open_socket(tab.player).do("daily", rules="classic")

    assert (again["game"], again["moves"]) == (daily["game"], 1)
    assert tab.do("daily", rules="relaxed")["game"] != daily["game"]
    assert tab.do("open")["game"] == ordinary["game"]


def test_with_no_zone_the_day_turns_at_midnight_utc_whatever_the_hosts_zone(monkeypatch):
    midnight_ms = int(datetime(2031, 1, 1, tzinfo=UTC).timestamp() * 1000)
    for host_zone in ("WEST+12", "EAST-14", "ODD-5:45"):
        with monkeypatch.context() as patched:
            patched.setenv("TZ", host_zone)
            time.tzset()
            seen = days.day_of(midnight_ms - 1), days.day_of(midnight_ms), days.start_ms(NEW_YEAR)
        time.tzset()

        assert seen == (date(2030, 12, 31), NEW_YEAR, midnight_ms)


@pytest.mark.usefixtures("dealt")
def test_a_game_begun_before_midnight_counts_for_its_own_day(clocked, open_socket):
    in_time, too_late, latecomer = (open_socket(clocked) for _ in range(3))
    in_time.do("daily", rules="relaxed")
    clocked.set_time(clocked.noon + timedelta(hours=11, minutes=50))
    too_late.do("daily", rules="relaxed")
    first, *rest = known_game()["moves"]
    for tab in (in_time, too_late):
        tab.move(first)

    clocked.set_time(clocked.noon + timedelta(hours=12, minutes=1))
    in_time.move(*rest)
    assert not latecomer.do("daily", rules="relaxed", date=clocked.today)["daily"]["ranked"]
    latecomer.play_greedily()
    clocked.set_time(clocked.noon + timedelta(hours=14))
    too_late.move(*rest)

    (row,) = standing(in_time)["open"]
    assert row["you"]
    assert row["time_ms"] > 10 * 60_000
    assert (streak(in_time), streak(too_late)) == ((1, 1), (0, 0))
    tomorrow = in_time.do("daily", rules="relaxed")
    assert (tomorrow["moves"], tomorrow["daily"]["date"] > clocked.today) == (0, True)


@pytest.mark.usefixtures("dealt")
def test_an_open_page_learns_of_the_new_day(clocked, open_socket):
    tab = open_socket(clocked)
    before = tab.do("watch")

    clocked.set_time(clocked.noon + timedelta(hours=12))

    after = tab.push("standings", lambda push: push["today"] != clocked.today)
    assert (before["today"], after["date"]) == (clocked.today, clocked.today)
    assert after["next_day_ms"] - before["next_day_ms"] == 86_400_000


async def test_the_day_streak_crosses_a_years_end_and_breaks_at_a_gap(player, clock):
    seen = []
    for day in ("2039-12-31", "2040-01-01", "2040-01-03"):
        clock.set(datetime.fromisoformat(f"{day}T12:00Z"))
        seen.append(tuple((await player.progress())["streak"].values()))
        await player.play()
    missed = await player.play(day="2040-01-02")

    progress = await player.progress()
    assert [*seen, tuple(progress["streak"].values())] == [(0, 0), (1, 1), (0, 2), (1, 2)]
    assert (await player.standing(missed)).players == 0
    assert [(day["ranked"], day["best"].cards_left) for day in progress["days"]] == [
        (True, 0),
        (True, 0),
        (False, 0),
        (True, 0),
    ]


def test_a_sealed_deal_gives_nothing_away_until_nobody_can_rank_in_it(clocked, open_socket):
    tab = open_socket(clocked)
    tab.do("daily", rules="relaxed")
    deck = json.loads(redis_of(clocked).get(day_key(clocked.today, "relaxed", "deal")))["deck"]
    hidden = [deck[start : start + 2] for start in range(72, 104, 2)]

    codes = tab.refusal("winnable"), tab.refusal("practice", moves=0)
    tab.do("watch")
    pages = ["/api/export/", "/api/progress/", f"/daily/{clocked.today}/relaxed/"]
    everything = "".join([*tab.frames, *(tab.player.get(page).text for page in pages)])

    assert codes == ("not_allowed", "not_allowed")
    assert [card for card in hidden if f'"{card}"' in everything] == []
    assert deck[72:80] not in everything
    assert DAILY_SEED not in everything

    tab.play_greedily()
    clocked.set_time(clocked.noon + timedelta(hours=25, minutes=50))
    sealed = tab.act("review")
    clocked.set_time(clocked.noon + timedelta(hours=26))
    opened = tab.act("review")

    assert (sealed["coach"], sealed["best"], sealed["last_winnable"]) == (None, None, None)
    assert sealed["steps"] == opened["steps"]
    assert opened["coach"]["score"] == tab.board["daily"]["par"]
    assert tab.do("practice", game=tab.board["game"], moves=0)["deal"] is None


async def test_an_expired_daily_game_is_not_counted_again(player):
    day = await player.play(day="2026-02-02")
    await player.services.redis.call("DEL", keys.game(player.id, player.game.id))
    assert (await player.standing(day)).you.expired

    await player.open(day=day)
    assert (player.game.moves, (await player.standing(day)).you.expired) == (0, False)
    await player.win()

    stats = (await stored_player(player.caller)).record.stats["classic"]
    assert (stats.played, stats.won) == (1, 1)
