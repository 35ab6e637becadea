"""What the history keeps of a game: enough to list it, and to play it through again."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Final

from game.engine.deals import Deck, numbered_deck
from game.engine.history import History
from game.engine.position import Status
from game.engine.rules import Rules
from game.features.daily.kind import Daily
from game.features.history import decks
from game.features.rounds.kind import Hole
from game.model import days
from game.model.game import Game
from game.model.kinds import Practice
from game.play.past_games import Finish

MOST_GAMES: Final = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One game. The result and ``line`` are those of its best finish."""

    game: str
    kind: str
    rules: Rules
    # The deal's number, or else its deck, left encoded because a list of games needs no cards.
    deal: int | bytes
    day: date | None = None
    hole: int | None = None
    ended_ms: int
    # False if it was replaced, or handed in, with moves still to make.
    finished: bool
    score: int
    cards_left: int
    line: str
    # The best finish before any hint or taken-back draw. Keeping it apart means that undoing a
    # bad game cannot take it out of the handicap.
    unaided_line: str | None = None

    @property
    def won(self) -> bool:
        return self.cards_left == 0

    @property
    def number(self) -> str | None:
        return str(self.deal) if isinstance(self.deal, int) else None

    @property
    def deck(self) -> Deck:
        return numbered_deck(self.deal) if isinstance(self.deal, int) else decks.decode(self.deal)

    def is_sealed(self, now_ms: int) -> bool:
        return self.day is not None and days.is_sealed(self.day, now_ms)

    def line_of(self, finish: Finish) -> str:
        return (self.unaided_line if finish == "unaided" else None) or self.line

    def replayed(self, finish: Finish = "best") -> History:
        line = self.line_of(finish)
        return History.replayed(self.deck, self.rules, line, len(line))


def entry_for(game: Game, ended_ms: int) -> Entry:
    """The game as it stands."""
    history = game.history
    end = history.position
    finished = end.status is not Status.PLAYING
    return Entry(
        game=game.id,
        kind=game.kind.name,
        rules=game.rules,
        deal=_deal_of(game),
        day=game.kind.date if isinstance(game.kind, Daily) else None,
        hole=game.kind.number if isinstance(game.kind, Hole) else None,
        ended_ms=ended_ms,
        finished=finished,
        score=end.score,
        cards_left=end.cards_left,
        line=history.played,
        unaided_line=history.played
        if finished and not (game.assisted or isinstance(game.kind, Practice))
        else None,
    )


def _deal_of(game: Game) -> int | bytes:
    deck = game.history.deck
    # A practice copy may have had its stock reshuffled.
    if game.deal and (not isinstance(game.kind, Practice) or numbered_deck(int(game.deal)) == deck):
        return int(game.deal)
    return decks.encode(deck)


def merged(earlier: Entry, later: Entry) -> Entry:
    """One entry for a game that ended twice. An equal result leaves the earlier one as it is."""
    if _merit(later) <= _merit(earlier):
        return earlier
    return replace(later, unaided_line=later.unaided_line or earlier.unaided_line)


def _merit(entry: Entry) -> tuple[bool, int, int]:
    return entry.finished, -entry.cards_left, entry.score
