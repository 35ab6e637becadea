"""A position, and the moves that lead from it to the next one."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final, TypeAlias

from game.engine import scoring
from game.engine.cards import KING, Card, is_card, rank_of
from game.engine.deals import COLUMN_CARDS, COLUMNS, Deck
from game.engine.errors import IllegalMoveError, MalformedError
from game.engine.rules import Rules

# A column's exposed card, or DRAW.
Move: TypeAlias = str
Columns: TypeAlias = tuple[tuple[Card, ...], ...]

DRAW: Final = "draw"


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"


@dataclass(frozen=True, slots=True)
class Sight:
    """What a player can know of a position: which cards the stock holds, but not their order."""

    rules: Rules
    columns: Columns
    waste: Card
    unseen: frozenset[Card]
    chain: int = 0


@dataclass(frozen=True, slots=True)
class Position:
    """Each column lists its exposed card last; the stock lists the next draw first.

    >>> from game.engine.deals import numbered_deck
    >>> start = Position.dealt(numbered_deck(2), Rules.CLASSIC)
    >>> start.waste, start.playable
    ('2S', ('AC', 'AH'))
    >>> start.after("AC").score
    10
    """

    rules: Rules
    columns: Columns
    waste: Card
    stock: tuple[Card, ...]
    score: int = 0
    chain: int = 0
    longest_chain: int = 0
    moves: int = 0

    @classmethod
    def dealt(cls, deck: Deck, rules: Rules) -> "Position":
        columns = tuple(deck[column:COLUMN_CARDS:COLUMNS] for column in range(COLUMNS))
        return cls(rules, columns, deck[COLUMN_CARDS], deck[COLUMN_CARDS + 1 :])

    @property
    def playable(self) -> tuple[Card, ...]:
        return tuple(column[-1] for column in self.columns if column and self._fits(column[-1]))

    @property
    def status(self) -> Status:
        if not any(self.columns):
            return Status.WON
        return Status.PLAYING if self.stock or self.playable else Status.STUCK

    @property
    def cards_left(self) -> int:
        return sum(map(len, self.columns))

    @property
    def strokes(self) -> int:
        return scoring.strokes(self.cards_left, len(self.stock))

    @property
    def sight(self) -> Sight:
        return Sight(self.rules, self.columns, self.waste, frozenset(self.stock), self.chain)

    def after(self, move: Move) -> "Position":
        return self._draw() if move == DRAW else self._play(move)

    def column_of(self, card: Card) -> int:
        """The index of the column whose exposed card this is."""
        for index, column in enumerate(self.columns):
            if column and column[-1] == card:
                return index
        if not is_card(card):
            raise MalformedError("bad_card")
        raise IllegalMoveError("not_exposed", card=card)

    def _fits(self, card: Card) -> bool:
        return self.rules.can_play(rank_of(card), rank_of(self.waste))

    def _draw(self) -> "Position":
        if not any(self.columns):
            raise IllegalMoveError("already_won")
        if not self.stock:
            raise IllegalMoveError("empty_stock")
        return Position(
            self.rules,
            self.columns,
            waste=self.stock[0],
            stock=self.stock[1:],
            score=self.score,
            chain=0,
            longest_chain=self.longest_chain,
            moves=self.moves + 1,
        )

    def _play(self, card: Card) -> "Position":
        index = self.column_of(card)
        if not self._fits(card):
            raise self._why_not(card)
        columns = (*self.columns[:index], self.columns[index][:-1], *self.columns[index + 1 :])
        chain = self.chain + 1
        bonus = 0 if any(columns) else scoring.win_bonus(len(self.stock))
        return Position(
            self.rules,
            columns,
            waste=card,
            stock=self.stock,
            score=self.score + scoring.card_points(chain) + bonus,
            chain=chain,
            longest_chain=max(self.longest_chain, chain),
            moves=self.moves + 1,
        )

    def _why_not(self, card: Card) -> IllegalMoveError:
        rank, top = rank_of(card), rank_of(self.waste)
        if top == KING and self.rules is Rules.STRICT:
            return IllegalMoveError("nothing_plays_on_king")
        if Rules.RELAXED.can_play(rank, on=top):
            return IllegalMoveError("ace_and_king", rules=self.rules)
        return IllegalMoveError("not_adjacent", rank=rank, on=top)
