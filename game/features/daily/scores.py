"""Several players' dailies in strokes, read from their own calendars. Clubs are built on this."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from datetime import date
from typing import Final, Literal, NamedTuple, TypeAlias, TypeVar

from game.engine import scoring
from game.engine.rules import DAILY_RULES, Rules
from game.features.daily import calendar
from game.features.daily.model import DayEntry, stock_left
from game.features.daily.summary import DateRange, Summary
from game.model import days
from game.model.errors import UnavailableError, UnreadableError
from game.model.result import Result
from game.store.client import RedisClient

T = TypeVar("T")

# A player's zone is known from what they opened this recently.
_ZONE_MEMORY: Final = 7 * days.ONE_DAY


class Score(NamedTuple):
    strokes: int
    cards_left: int
    points: int
    time_ms: int


class DayScore(NamedTuple):
    """Only what was done while the daily could be ranked."""

    state: Literal["new", "playing", "stuck", "won"]
    best: Score | None
    clean: Score | None
    # The player can no longer be ranked in it, unless they move west before they open it.
    is_over: bool


Scores: TypeAlias = dict[tuple[date, Rules], DayScore]


async def load_scores(
    redis: RedisClient, player_ids: Iterable[str], first: date, last: date, now_ms: int
) -> dict[str, Scores]:
    """Every daily from ``first`` to ``last``, for each player. All the reads go out at once."""
    players = list(player_ids)
    reads = (calendar.load(redis, each, first - _ZONE_MEMORY, last) for each in players)
    calendars = await asyncio.gather(*(_if_readable(read, []) for read in reads))
    return {
        player: _scores(entries, first, last, now_ms)
        for player, entries in zip(players, calendars, strict=True)
    }


async def load_started(redis: RedisClient, player_ids: Iterable[str]) -> list[DateRange]:
    """The dates on which any of these players has played. The ranges may overlap."""
    reads = (calendar.load_summary(redis, each, None) for each in player_ids)
    summaries = await asyncio.gather(*(_if_readable(read, Summary()) for read in reads))
    return [each for summary in summaries for each in summary.started]


async def _if_readable(read: Awaitable[T], otherwise: T) -> T:
    """One player whose data is damaged, or of a later version, must not hide the rest."""
    try:
        return await read
    except UnreadableError:
        return otherwise
    except UnavailableError as error:
        if error.message.code != "newer_format":
            raise
        return otherwise


def _scores(entries: Sequence[DayEntry], first: date, last: date, now_ms: int) -> Scores:
    opened = {(entry.date, entry.rules): entry for entry in entries if not entry.imported}
    zone_of = next((entry for entry in reversed(entries) if entry.ranked), None)
    scores: Scores = {}
    for day in calendar.dates_from(first, last):
        if zone_of:
            ends_ms = zone_of.day_ends_ms + (day - zone_of.date).days * days.DAY_MS
        else:
            ends_ms = days.end_ms(day, days.LAST_ZONE)
        missing = DayScore("new", None, None, is_over=now_ms >= ends_ms)
        for rules in DAILY_RULES:
            entry = opened.get((day, rules))
            scores[day, rules] = _day_score(entry, now_ms) if entry else missing
    return scores


def _day_score(entry: DayEntry, now_ms: int) -> DayScore:
    is_over = not entry.can_be_ranked(now_ms)
    if not (entry.ranked and entry.played_in_time):
        return DayScore("new", None, None, is_over)
    if (best := _score(entry.best_in_time)) is None:
        return DayScore("playing", None, None, is_over)
    return DayScore("stuck" if best.cards_left else "won", best, _score(entry.best_clean), is_over)


def _score(result: Result | None) -> Score | None:
    if result is None:
        return None
    strokes = scoring.strokes(result.cards_left, stock_left(result))
    return Score(strokes, result.cards_left, result.score, result.time_ms)
