"""Adding another record to a player's, for a merge or an import, counting no game twice.

A record lists the other records whose games it includes, and how many of each. The same games can
arrive by several ways, so of each source only the games beyond that count are added.
"""

from collections.abc import Callable
from typing import Final

from game.engine.rules import Rules
from game.model.player import Counts, Record, Source, Stats
from game.players.statistics import RECENT_GAMES

# A source that is forgotten could be counted again, so the smallest give way.
MOST_SOURCES: Final = 64

_BESTS: Final[dict[str, Callable[[int, int], int]]] = {
    "best_streak": max,
    "best_score": max,
    "best_time_ms": min,
    "fewest_moves": min,
    "longest_chain": max,
}


def add_record(
    record: Record, owner: str, other: Record, other_owner: str | None, *, imported: bool
) -> None:
    own, added = _own_part(record, owner), dict.fromkeys(other.stats, 0)
    for theirs in (_own_part(other, other_owner), *other.sources):
        known = next((each for each in (own, *record.sources) if each.is_same(theirs)), None)
        if known is None:
            known = Source(since_ms=theirs.since_ms, owner=theirs.owner)
            known.imported = imported or theirs.imported
            record.sources.append(known)
        for rules, counts in theirs.counts.items():
            had, stats = known.counts.get(rules, Counts()), record.stats.setdefault(rules, Stats())
            known.counts[rules] = now = Counts(
                max(had.played, counts.played), max(had.won, counts.won)
            )
            stats.played += now.played - had.played
            stats.won += now.won - had.won
            added[rules] = added.get(rules, 0) + now.played - had.played
    for stats in record.stats.values():
        # Only an edited file can get here with more.
        stats.won = min(stats.won, stats.played)
    kept = (each for each in record.sources if any(c.played or c.won for c in each.counts.values()))
    record.sources = sorted(kept, key=lambda each: -each.games)[:MOST_SOURCES]

    for rules, their_stats in other.stats.items():
        _keep_bests(record.stats.setdefault(rules, Stats()), their_stats, has_news=added[rules] > 0)
    new_games = sum(added.get(rules, 0) for rules in Rules)
    new_scores = other.recent[max(len(other.recent) - new_games, 0) :]
    record.recent = [*new_scores, *record.recent][-RECENT_GAMES:]
    worst_first = sorted([*other.round_bests, *record.round_bests], key=lambda best: -best.total)
    record.round_bests = list({(best.rules, best.holes): best for best in worst_first}.values())


def _own_part(record: Record, owner: str | None) -> Source:
    """The games that were played under this record itself.

    It can have more wins than games, since a game begun before a merge may be won after it.
    """
    counts = {}
    for rules, stats in record.stats.items():
        others = [source.counts.get(rules, Counts()) for source in record.sources]
        played = max(stats.played - sum(each.played for each in others), 0)
        won = max(stats.won - sum(each.won for each in others), 0)
        counts[rules] = Counts(played, won)
    return Source(since_ms=record.since_ms, owner=owner, counts=counts)


def _keep_bests(stats: Stats, theirs: Stats, *, has_news: bool) -> None:
    for name, pick in _BESTS.items():
        values = [
            each for each in (getattr(stats, name), getattr(theirs, name)) if each is not None
        ]
        if values:
            setattr(stats, name, pick(values[0], values[-1]))
    # An old file must not bring back a streak that has ended since.
    if has_news:
        stats.streak = max(stats.streak, theirs.streak)
