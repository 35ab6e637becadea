"""Several players' dailies in strokes, read from their own calendars. Clubs are built on this."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Final, Literal, NamedTuple, TypeAlias

from game.engine import scoring
from game.engine.rules import DAILY_RULES, Rules
from game.features.daily import calendar
from game.features.daily.model import DayEntry
from game.features.daily.packing import stock_left
from game.model import days
from game.model.errors import UnavailableError
from game.model.result import Result
from game.store.client import RedisClient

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
    calendars = await asyncio.gather(*(_load(redis, each, first, last) for each in players))
    return {
        player: _scores(entries, first, last, now_ms)
        for player, entries in zip(players, calendars, strict=True)
    }


async def _load(redis: RedisClient, player_id: str, first: date, last: date) -> list[DayEntry]:
    try:
        return await calendar.load(redis, player_id, first - _ZONE_MEMORY, last)
    except UnavailableError as error:
        # One player whom a later version has stored must not hide the rest.
        if error.message.code != "newer_format":
            raise
        return []


def _scores(entries: Sequence[DayEntry], first: date, last: date, now_ms: int) -> Scores:
    opened = {(entry.date, entry.rules): entry for entry in entries}
    zone_of = next((entry for entry in reversed(entries) if entry.ranked), None)
    scores: Scores = {}
    for count in range((last - first).days + 1):
        day = first + count * days.ONE_DAY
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
