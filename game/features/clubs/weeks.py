"""Storing each week's tables and winners, once it is final.

No timer does this. It is done before a club is read or changed, so the members and the rule for
assisted results are still those of the week's end.
"""

from bisect import bisect_left
from datetime import date

from game.features.clubs import allowances, store, tables
from game.features.clubs.model import (
    WEEK,
    WEEKS_KEPT,
    Club,
    Day,
    PastWeek,
    Row,
    Week,
    Winners,
    monday_of,
    sunday_of,
)
from game.features.daily.scores import load_scores, load_started
from game.model import days
from game.players.services import Services


async def is_settled(services: Services, club: Club) -> bool:
    return (
        club.epoch >= (await services.uptime.site_time()).epoch
        and club.open_week >= first_open_week(services.now_ms())
        and all(week.has_tables for week in club.past_weeks)
        and not allowances.unfixed(club, services.now_ms())
    )


async def settle(services: Services, club: Club) -> list[Week]:
    """Edits ``club`` in place, and returns the weeks that must be stored with it."""
    site = await services.uptime.site_time()
    for correction in site.corrections:
        if correction.number > club.epoch:
            _reopen(club, correction.back_to_ms)
    club.epoch = max(club.epoch, site.epoch)
    await allowances.fix(services, club)

    finals = [
        await _released_week(services, club, each)
        for each in club.past_weeks
        if not each.has_tables
    ]
    open_week = max(club.open_week, first_open_week(services.now_ms()))
    # One week at a time, so that other players' work goes on in between.
    for monday in await _weeks_played(services, club, open_week):
        week = await _work_out(services, club, monday)
        if any(
            day.cards_left is not None
            for rows in week.tables.values()
            for row in rows
            for day in row.days
        ):
            finals.append(week)
            club.past_weeks.append(_winners_of(week))
    club.open_week, club.past_weeks = open_week, club.past_weeks[-WEEKS_KEPT:]
    club.allowances = {week: each for week, each in club.allowances.items() if week >= open_week}

    club.former = [each for each in club.former if each.due_ms > site.uptime_ms]
    for player in await store.expired_players(services.redis, club.players):
        club.forget(player)
    return finals


async def load(services: Services, club: Club, mondays: list[date]) -> dict[date, Week]:
    """Final weeks as they were stored, and the others as they stand.

    A final week that nobody played is left out. ``mondays`` is in order.
    """
    now_ms, redis = services.now_ms(), services.redis
    running = [each for each in mondays if not is_final(club, each, now_ms)]
    weeks = await store.load_weeks(
        redis, club.id, [each for each in mondays if each not in running]
    )
    if running:
        scores = await load_scores(redis, club.entrants, running[0], sunday_of(running[-1]), now_ms)
        weeks += [tables.week(club, scores, monday, now_ms) for monday in running]
    return {week.monday: week for week in weeks}


def is_final(club: Club, monday: date, now_ms: int) -> bool:
    return monday < min(club.open_week, first_open_week(now_ms))


def final_ms(monday: date) -> int:
    """From then on, the week's Sunday can be ranked nowhere."""
    return days.sealed_until_ms(sunday_of(monday))


def first_open_week(now_ms: int) -> date:
    return monday_of(days.day_of(now_ms - days.GRACE_MS, days.LAST_ZONE))


def _reopen(club: Club, now_ms: int) -> None:
    """Undo what was dated by a clock that had run ahead, and was put back to ``now_ms``."""
    today, latest = days.day_of(now_ms), days.day_of(now_ms, days.FIRST_ZONE)
    club.open_week = min(club.open_week, first_open_week(now_ms))
    club.past_weeks = [each for each in club.past_weeks if each.monday < club.open_week]
    for member in (*club.members, *club.former):
        if member.joined > latest:
            member.joined = today
    for former in club.former:
        if former.last_week > latest:
            former.last_week = monday_of(today)
    club.allowances = {week: each for week, each in club.allowances.items() if week <= latest}
    if club.handicaps_from:
        club.handicaps_from = min(club.handicaps_from, monday_of(latest) + WEEK)
    if club.kept_rule and club.kept_rule.monday > latest:
        club.kept_rule = None


async def _weeks_played(services: Services, club: Club, before: date) -> list[date]:
    """The unsettled weeks in which anyone made a move, so that an idle year costs nothing."""
    if before <= club.open_week:
        return []
    mondays: set[date] = set()
    for dates in await load_started(services.redis, club.entrants):
        monday = max(monday_of(dates.first), club.open_week)
        while monday <= dates.last and monday < before:
            mondays.add(monday)
            monday += WEEK
    return sorted(mondays)


async def _work_out(services: Services, club: Club, monday: date) -> Week:
    over_ms = final_ms(monday)
    scores = await load_scores(services.redis, club.entrants, monday, sunday_of(monday), over_ms)
    return tables.week(club, scores, monday, over_ms)


def _winners_of(week: Week) -> PastWeek:
    winners = {
        rules: Winners(
            members=[row.member for row in first],
            total=first[0].net,
            is_net=first[0].allowance is not None,
        )
        for rules, rows in week.tables.items()
        if (first := [row for row in rows if row.place == 1])
    }
    return PastWeek(monday=week.monday, assisted_counts=week.assisted_counts, winners=winners)


async def _released_week(services: Services, club: Club, past: PastWeek) -> Week:
    """Release 1.1 stored only a week's winners. They stand, and the others follow them."""
    week = await _work_out(services, club, past.monday)
    for rules, winners in past.winners.items():
        rows = {row.member: row for row in week.tables[rules]}
        first = [
            Row(each, rows.pop(each).days if each in rows else [Day("open")] * 7, winners.total, 1)
            for each in winners.members
        ]
        totals = sorted(row.total for row in rows.values() if row.place)
        for row in rows.values():
            row.place = row.place and len(first) + 1 + bisect_left(totals, row.total)
        week.tables[rules] = [*first, *rows.values()]
    past.has_tables = True
    return week
