import json
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from game.engine.position import Position, Status
from game.engine.rules import Rules
from game.features.daily.shuffles import shuffles
from game.features.daily.store import day_key
from game.solver import coach, hindsight
from game.store import keys
from tests.support.site import DAILY_SEED, Site
from tests.support.stored import id_of, redis_of
from tests.support.waiting import wait_until


def standing(tab, day=None, rules="relaxed"):
    return tab.player.json(f"/api/daily/{day or tab.board['daily']['date']}/{rules}/")


def streak(tab):
    streaks = tab.player.json("/api/progress/")["streak"]
    return streaks["current"], streaks["best"]


def test_the_deal_is_the_first_shuffle_that_the_coach_clears(tab):
    board = tab.do("daily", rules="classic", date="2026-03-01")

    for deck in shuffles(DAILY_SEED, date(2026, 3, 1), Rules.CLASSIC):
        playout = coach.play_out(start := Position.dealt(deck, Rules.CLASSIC))
        if playout.end.status is Status.WON:
            break
    assert (board["columns"], board["deal"]) == ([*map(list, start.columns)], None)
    assert board["daily"]["par"] == playout.end.score
    assert board["daily"]["perfect"] == hindsight.best(start).score


def test_racing_machines_with_no_seed_set_agree(redis_server, open_socket):
    options = {"redis_url": redis_server.url, "env": {"GOLF_DAILY_SEED": ""}}
    with Site(**options) as one, Site(**options) as other:
        tabs = [open_socket(one), open_socket(other)]
        asked = [tab.send("daily", rules="relaxed", date="2026-01-01") for tab in tabs]

        boards = [tab.reply(each)["board"] for tab, each in zip(tabs, asked, strict=True)]

    assert boards[0]["columns"] == boards[1]["columns"]
    assert redis_server.command("TTL", keys.DAILY_SEED) > 0


def test_todays_and_tomorrows_deals_are_ready_before_anyone_asks():
    with Site(clock=True) as site:
        today = datetime.now(UTC).date()
        days = (today, today + timedelta(days=1))
        wanted = [day_key(day, rules, "deal") for day in days for rules in Rules]

        assert wait_until(lambda: redis_of(site).exists(*wanted) == 4, timeout=240)


def test_a_player_has_one_game_a_day_and_keeps_the_ordinary_one(tab, open_socket):
    ordinary = tab.do("open")
    daily = tab.do("daily", rules="classic")
    tab.move("draw")

    again = open_socket(tab.player).do("daily", rules="classic")

    assert (again["game"], again["moves"]) == (daily["game"], 1)
    assert tab.do("daily", rules="relaxed")["game"] != daily["game"]
    assert tab.do("open")["game"] == ordinary["game"]


@pytest.mark.parametrize("hours", [-12, -3.5, 0, 5.75, 14])
def test_the_day_turns_at_midnight_utc_whatever_the_hosts_zone(hours, open_socket):
    zone = timezone(timedelta(hours=hours))
    posix_zone = f"LOCAL{-int(hours):+}:{int(abs(hours) % 1 * 60):02}"
    midnight = datetime(2031, 1, 1, tzinfo=UTC).astimezone(zone)
    with Site(clock=True, env={"TZ": posix_zone}) as site:
        tab = open_socket(site)
        site.set_time(midnight - timedelta(minutes=10))
        assert tab.refusal("daily", rules="relaxed", date="2031-01-01") == "not_allowed"

        site.set_time(midnight)
        refusal = tab.ask("daily", rules="relaxed", date="2031-01-02")

    assert "Today is 2031-01-01" in refusal["message"]


def test_a_game_begun_before_midnight_counts_for_its_own_day(clocked, open_socket):
    in_time, too_late, latecomer = (open_socket(clocked) for _ in range(3))
    in_time.do("daily", rules="relaxed")
    clocked.set_time(clocked.noon + timedelta(hours=11, minutes=50))
    too_late.do("daily", rules="relaxed")
    for tab in (in_time, too_late):
        tab.move(tab.act("hint")["move"])

    clocked.set_time(clocked.noon + timedelta(hours=12, minutes=1))
    in_time.play_by_hints()
    assert not latecomer.do("daily", rules="relaxed", date=clocked.today)["daily"]["ranked"]
    latecomer.play_greedily()
    clocked.set_time(clocked.noon + timedelta(hours=14))
    too_late.play_by_hints()

    (row,) = standing(in_time)["open"]
    assert row["you"]
    assert row["time_ms"] > 10 * 60_000
    assert (streak(in_time), streak(too_late)) == ((1, 1), (0, 0))
    tomorrow = in_time.do("daily", rules="relaxed")
    assert (tomorrow["moves"], tomorrow["daily"]["date"] > clocked.today) == (0, True)


def test_an_open_page_learns_of_the_new_day(clocked, open_socket):
    tab = open_socket(clocked)
    before = tab.do("watch")

    clocked.set_time(clocked.noon + timedelta(hours=12))

    after = tab.push("standings", lambda push: push["today"] != clocked.today)
    assert (before["today"], after["date"]) == (clocked.today, clocked.today)
    assert after["next_day_ms"] - before["next_day_ms"] == 86_400_000


def test_the_day_streak_crosses_a_years_end_and_breaks_at_a_gap(clocked, open_socket):
    tab, seen = open_socket(clocked), []
    for day in ("2029-12-31", "2030-01-01", "2030-01-03"):
        clocked.set_time(datetime.fromisoformat(f"{day}T12:00Z"))
        seen.append(streak(tab))
        tab.do("daily", rules="relaxed")
        tab.play_by_hints()
    tab.do("daily", rules="relaxed", date="2030-01-02")
    tab.play_by_hints()

    assert [*seen, streak(tab)] == [(0, 0), (1, 1), (0, 2), (1, 2)]
    assert standing(tab)["players"] == 0
    days = tab.player.json("/api/progress/")["days"]
    assert [(day["ranked"], day["best"]["cards_left"]) for day in days] == [
        (True, 0),
        (True, 0),
        (False, 0),
        (True, 0),
    ]


def test_a_sealed_deal_gives_nothing_away_until_its_grace_period_ends(clocked, open_socket):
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
    clocked.set_time(clocked.noon + timedelta(hours=13, minutes=50))
    sealed = tab.act("review")
    clocked.set_time(clocked.noon + timedelta(hours=14))
    opened = tab.act("review")

    assert (sealed["coach"], sealed["best"], sealed["last_winnable"]) == (None, None, None)
    assert sealed["steps"] == opened["steps"]
    assert opened["coach"]["score"] == tab.board["daily"]["par"]
    assert tab.do("practice", game=tab.board["game"], moves=0)["deal"] is None


def test_an_expired_daily_game_is_not_counted_again(tab, site):
    tab.do("daily", rules="relaxed", date="2026-02-02")
    tab.play_by_hints()
    redis_of(site).delete(keys.game(id_of(tab.player), tab.board["game"]))

    assert tab.do("daily", rules="relaxed", date="2026-02-02")["moves"] == 0
    tab.play_by_hints()

    stats = tab.player.stats("relaxed")
    assert (stats["played"], stats["won"]) == (1, 1)
