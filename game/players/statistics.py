"""How games change a player's record."""

from collections.abc import Callable
from typing import Final

from game.engine.position import Status
from game.model.game import Game
from game.model.player import RecentScore, Record, Stats, level_key

RECENT_GAMES: Final = 30

# Enough of a game's id to tell it from the other recent ones.
_SHORT_ID: Final = 6


def stats_for(record: Record, game: Game) -> Stats:
    return record.stats.setdefault(game.rules.value, Stats())


def count_start(record: Record, game: Game) -> None:
    if game.counted_in is None:
        _count_played(record, game)


def count_finish(record: Record, game: Game) -> None:
    if game.counted_in != record.since_ms:
        if game.was_won:
            return
        # Begun before a reset. It joins the new record, or wins could outnumber games.
        _count_played(record, game)

    stats, end = stats_for(record, game), game.history.position
    stats.best_score = _better(max, stats.best_score, end.score)
    stats.longest_chain = _better(max, stats.longest_chain, end.longest_chain)
    if end.status is Status.WON:
        if not game.untimed:
            stats.best_time_ms = _better(min, stats.best_time_ms, game.elapsed_ms)
        stats.fewest_moves = _better(min, stats.fewest_moves, end.moves)
        if not game.was_won:
            # A replaced game already reset the streak, so winning it later must not extend it.
            stats.streak += game.is_at_stake
            stats.best_streak = max(stats.best_streak, stats.streak)
            stats.won += 1
            if of_level := _stats_of_level(record, game):
                of_level.won += 1
                # Release 1.1 counted no levels, and may have begun this game.
                of_level.played = max(of_level.played, of_level.won)
    _note_recent(record, game)


def count_given_up(record: Record, game: Game) -> None:
    if game.is_at_stake:
        stats_for(record, game).streak = 0


def _count_played(record: Record, game: Game) -> None:
    game.counted_in = record.since_ms
    stats_for(record, game).played += 1
    if of_level := _stats_of_level(record, game):
        of_level.played += 1


def _stats_of_level(record: Record, game: Game) -> Stats | None:
    if game.level is None:
        return None
    return record.stats.setdefault(level_key(game.rules, game.level), Stats())


def _better(pick: Callable[[int, int], int], best: int | None, value: int) -> int:
    return value if best is None else pick(best, value)


def _note_recent(record: Record, game: Game) -> None:
    end = game.history.position
    latest = RecentScore(game.id[:_SHORT_ID], game.rules, end.score, end.status is Status.WON)
    for index, earlier in enumerate(record.recent):
        if earlier.game == latest.game:
            record.recent[index] = max(earlier, latest, key=lambda each: (each.won, each.score))
            return
    record.recent = [*record.recent, latest][-RECENT_GAMES:]
