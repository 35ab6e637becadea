"""What a player's statistics and daily results must be, worked out from the rules alone."""

from dataclasses import dataclass, field
from typing import NamedTuple

from benchmarks.players.connection import Frame
from benchmarks.players.replay import Replay
from game.engine.deals import STOCK_CARDS
from game.engine.position import Status
from game.engine.rules import Rules

_BESTS = dict.fromkeys(("streak", "best_streak", "best_score", "longest_chain"), max)
_BESTS |= dict.fromkeys(("best_time_ms", "fewest_moves"), min)


class Finish(NamedTuple):
    """Sorts best first."""

    cards_left: int
    minus_score: int


@dataclass
class Stats:
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best_score: int | None = None
    best_time_ms: int | None = None
    fewest_moves: int | None = None
    longest_chain: int | None = None


@dataclass
class Game:
    replay: Replay
    kind: str
    was_won: bool = False
    in_history: bool = False
    clean: bool = True


@dataclass
class Card:
    """A player's part in a round or a match."""

    code: str
    strokes: list[int] = field(default_factory=list)
    # The computer's strokes, as far as a reply has shown them.
    computer_strokes: list[int] = field(default_factory=list)


@dataclass
class Download:
    """A player's download, and what their replay says that it holds."""

    body: Frame
    stats: dict[Rules, Stats]
    history: set[tuple[str, bool]]


@dataclass
class Expected:
    stats: dict[Rules, Stats] = field(default_factory=lambda: {rules: Stats() for rules in Rules})
    finishes: dict[tuple[Rules, str], Finish] = field(default_factory=dict)
    clean_strokes: dict[Rules, int] = field(default_factory=dict)
    imported_history: set[tuple[str, bool]] = field(default_factory=set)
    imported_ladder: set[str] = field(default_factory=set)

    def note_change(self, game: Game, elapsed_ms: int | None) -> None:
        """A move made offline has no time."""
        if game.kind == "hole":
            return
        rules, position = game.replay.rules, game.replay.history.position
        stats = self.stats[rules]
        stats.played += game.replay.version == 1
        game.in_history |= game.kind == "daily" and len(position.stock) < STOCK_CARDS
        if position.status is Status.PLAYING:
            return
        game.in_history = True
        stats.best_score = max(stats.best_score or 0, position.score)
        stats.longest_chain = max(stats.longest_chain or 0, position.longest_chain)
        if position.status is Status.WON:
            stats.fewest_moves = _least(stats.fewest_moves, position.moves)
            if elapsed_ms is not None:
                stats.best_time_ms = _least(stats.best_time_ms, elapsed_ms)
            if not game.was_won:
                game.was_won = True
                stats.won += 1
                stats.streak += game.kind == "ordinary"
                stats.best_streak = max(stats.best_streak, stats.streak)
        if game.kind == "daily":
            finish = Finish(position.cards_left, -position.score)
            if game.clean and finish < self.finishes.get((rules, "clean"), Finish(99, 0)):
                self.clean_strokes[rules] = position.strokes
            for board in ("clean", "open") if game.clean else ("open",):
                self.finishes[rules, board] = min(self.finishes.get((rules, board), finish), finish)

    def note_replaced(self, game: Game) -> None:
        if game.replay.version and not game.was_won:
            game.in_history = True
            self.stats[game.replay.rules].streak = 0

    def note_import(self, download: Download) -> None:
        """Another player's games are added, but none of their dailies is ranked."""
        self.imported_history |= download.history
        self.imported_ladder |= set(download.body["ladder"]["beaten"])
        for rules, theirs in download.stats.items():
            stats = self.stats[rules]
            stats.played += theirs.played
            stats.won += theirs.won
            for name, pick in _BESTS.items():
                values = {getattr(stats, name), getattr(theirs, name)} - {None}
                setattr(stats, name, pick(values, default=None))


def _least(best: int | None, value: int) -> int:
    return value if best is None else min(best, value)
