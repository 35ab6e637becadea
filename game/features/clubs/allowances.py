"""Strokes given in a club that plays with handicaps.

A week's strokes are fixed at the first look at the club, or the first move of a member's daily,
once the week has begun anywhere. They count from scratch, so a newcomer changes nobody else's.
"""

from datetime import date
from typing import Final

from game.engine.rules import DAILY_RULES, Rules
from game.features.clubs.model import WEEK, Club, Member, monday_of
from game.features.opponents import strokes
from game.model import days
from game.model.errors import ErasedError, UnreadableError
from game.play.handicaps import playing_handicap
from game.players.caller import Caller
from game.players.services import Services

# Golf's slope: how much further apart dailies set players than shuffled deals do. Every daily can
# be cleared, and in Classic most shuffles cannot. ``python -m benchmarks.opponents`` checks it.
_DAILY_SLOPE: Final = {Rules.CLASSIC: 1.1, Rules.RELAXED: 1}
_HOLES_A_WEEK: Final = 7


def for_a_week(handicap: float | None, rules: Rules) -> int:
    course_handicap = strokes.assumed(handicap, rules) * _DAILY_SLOPE[rules]
    return strokes.allowance(course_handicap, 0, _HOLES_A_WEEK, rules)


def unfixed(club: Club, now_ms: int) -> list[tuple[date, Member]]:
    """Each week that has begun, with each member who has no strokes for it yet."""
    mondays = set(club.allowances)
    if club.handicaps_from:
        first = max(club.handicaps_from, club.open_week)
        latest = monday_of(days.day_of(now_ms, days.FIRST_ZONE))
        mondays.update(first + n * WEEK for n in range((latest - first) // WEEK + 1))
    return [
        (monday, member)
        for monday in sorted(mondays)
        for member in club.members
        if member.number not in club.allowances.get(monday, ())
    ]


async def fix(services: Services, club: Club) -> None:
    """Edits ``club`` in place."""
    given: dict[str, dict[Rules, int]] = {}
    for monday, member in unfixed(club, services.now_ms()):
        if member.player not in given:
            caller = Caller(services, member.player)
            given[member.player] = {rules: await _allowance(caller, rules) for rules in DAILY_RULES}
        club.allowances.setdefault(monday, {})[member.number] = given[member.player]


def choose(club: Club, handicaps: bool, monday: date) -> None:
    """For that week and all after it."""
    if handicaps:
        club.handicaps_from = club.handicaps_from or monday
    else:
        club.handicaps_from = None
        club.allowances = {week: each for week, each in club.allowances.items() if week < monday}


async def _allowance(caller: Caller, rules: Rules) -> int:
    try:
        handicap = await playing_handicap(caller, rules, wait=0)
    except (ErasedError, UnreadableError):
        # One member's data must not stop the whole club.
        handicap = None
    return for_a_week(handicap, rules)
