"""A game's past and its undone future: undo, redo and restart."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Final

from game.engine.cards import Card
from game.engine.deals import COLUMN_CARDS, COLUMNS, Deck
from game.engine.errors import IllegalMoveError, MalformedError
from game.engine.position import DRAW, Move, Position
from game.engine.rules import Rules
from game.engine.scoring import card_points, win_bonus

FROM_STOCK: Final = "d"
_FROM_COLUMN: Final = "".join(map(str, range(COLUMNS)))


@dataclass(frozen=True, slots=True)
class History:
    """A deck and a line of play through it.

    ``line`` has one character a move, naming where the card came from: ``0`` to ``6`` for a
    column, ``d`` for the stock. So it gives no card away. Its first ``position.moves``
    characters have been played and the rest can be redone. ``pile`` is the waste, top card last.

    >>> from game.engine.deals import numbered_deck
    >>> game = History.dealt(numbered_deck(2), Rules.CLASSIC).after("AC").after("draw")
    >>> game.line, game.pile
    ('2d', ('2S', 'AC', '3S'))
    >>> game.undone().redone() == game
    True
    """

    deck: Deck
    line: str
    pile: tuple[Card, ...]
    position: Position

    @classmethod
    def dealt(cls, deck: Deck, rules: Rules) -> "History":
        return cls(deck, "", (deck[COLUMN_CARDS],), Position.dealt(deck, rules))

    @classmethod
    def replayed(cls, deck: Deck, rules: Rules, line: str, moves: int) -> "History":
        """The game after the first ``moves`` moves of ``line``."""
        if not 0 <= moves <= len(line):
            raise IllegalMoveError("no_such_move")
        position = Position.dealt(deck, rules)
        pile = [position.waste]
        for source in line[:moves]:
            position = position.after(_move_from(source, position))
            pile.append(position.waste)
        return cls(deck, line, tuple(pile), position)

    @property
    def start(self) -> Position:
        return Position.dealt(self.deck, self.position.rules)

    @property
    def played(self) -> str:
        """The part of the line that has not been undone."""
        return self.line[: self.position.moves]

    @property
    def moves(self) -> tuple[Move, ...]:
        steps = zip(self.played, self.pile[1:], strict=True)
        return tuple(DRAW if source == FROM_STOCK else card for source, card in steps)

    @property
    def chains(self) -> tuple[int, ...]:
        """How many cards were played on the first waste card, and on each draw since."""
        return _chains(self.played)

    def positions(self) -> Iterator[Position]:
        """Every position from the deal to the present one."""
        position = self.start
        yield position
        for move in self.moves:
            position = position.after(move)
            yield position

    def after(self, move: Move) -> "History":
        position = self.position.after(move)
        source = FROM_STOCK if move == DRAW else _FROM_COLUMN[self.position.column_of(move)]
        follows_line = self.line.startswith(source, self.position.moves)
        line = self.line if follows_line else self.played + source
        return History(self.deck, line, (*self.pile, position.waste), position)

    def after_source(self, source: str) -> "History":
        """After the move that one character of a line stands for."""
        return self.after(_move_from(source, self.position))

    def after_all(self, moves: Iterable[Move]) -> "History":
        history = self
        for move in moves:
            history = history.after(move)
        return history

    def undone(self) -> "History":
        if self.position.moves == 0:
            raise IllegalMoveError("nothing_to_undo")
        # Worked backwards, not replayed, so that an undo costs the same however long the game.
        now, source = self.position, self.played[-1]
        columns, stock, score = list(now.columns), now.stock, now.score
        if source == FROM_STOCK:
            stock = (now.waste, *stock)
        else:
            score -= card_points(now.chain) + (0 if any(columns) else win_bonus(len(stock)))
            columns[int(source)] += (now.waste,)
        chains = _chains(self.played[:-1])
        before = Position(
            now.rules,
            tuple(columns),
            waste=self.pile[-2],
            stock=stock,
            score=score,
            chain=chains[-1],
            longest_chain=max(chains),
            moves=now.moves - 1,
        )
        return History(self.deck, self.line, self.pile[:-1], before)

    def redone(self) -> "History":
        if self.position.moves == len(self.line):
            raise IllegalMoveError("nothing_to_redo")
        return self.after_source(self.line[self.position.moves])

    def restarted(self) -> "History":
        return self.rewound(0)

    def rewound(self, moves: int) -> "History":
        """Undo until ``moves`` moves are left."""
        if moves > self.position.moves:
            raise IllegalMoveError("move_not_reached")
        return History.replayed(self.deck, self.position.rules, self.line, moves)


def _chains(line: str) -> tuple[int, ...]:
    return tuple(map(len, line.split(FROM_STOCK)))


def _move_from(source: str, position: Position) -> Move:
    if source == FROM_STOCK:
        return DRAW
    if source not in _FROM_COLUMN:
        raise MalformedError("bad_line")
    column = position.columns[int(source)]
    if not column:
        raise IllegalMoveError("empty_column")
    return column[-1]
