"""A client's own replay of a game, against which each board from the server is checked."""

import random

from benchmarks.players.connection import Frame, command
from game.engine.cards import DECK
from game.engine.deals import COLUMN_CARDS, COLUMN_HEIGHT, STOCK_CARDS, numbered_deck
from game.engine.history import History
from game.engine.position import DRAW, Status
from game.engine.rules import Rules

_STEPS = {"undo": "u", "redo": "r", "restart": "(0)"}


def require(actual: object, expected: object, what: str) -> None:
    if actual != expected:
        raise AssertionError(f"{what}: the server has {actual!r}, the replay {expected!r}")


def board_of(reply: Frame) -> Frame:
    require(reply["type"], "board", f"The type of {reply}")
    board: Frame = reply["board"]
    return board


class Replay:
    """Starts from a game's first board. A secret deal's stock is learnt as it is drawn."""

    def __init__(self, board: Frame) -> None:
        """For a numbered deal, the board's `game`, `rules` and `deal` are enough."""
        self.deal: str | None = board["deal"]
        self.game: str = board["game"]
        self.version = 0
        self.rules = Rules(board["rules"])
        if board["deal"]:
            deck, self._known = numbered_deck(int(board["deal"])), len(DECK)
        else:
            shown = [column[row] for row in range(COLUMN_HEIGHT) for column in board["columns"]]
            shown.append(board["waste"])
            deck = (*shown, *(card for card in DECK if card not in shown))
            self._known = COLUMN_CARDS + 1
        self.history = History.dealt(deck, self.rules)
        if "columns" in board:
            self.check(board)

    @property
    def is_over(self) -> bool:
        return self.history.position.status is not Status.PLAYING

    def command(self, action: str) -> Frame:
        """`action` is a card, or draw, undo, redo, restart, hint or hand_in."""
        if action in DECK:
            return command("play", game=self.game, version=self.version, card=action)
        return command(action, game=self.game, version=self.version)

    def sensible_move(self, generator: random.Random) -> str:
        """A card from the tallest column that has a play, or else a draw."""
        position = self.history.position
        heights = {column[-1]: len(column) for column in position.columns if column}
        plays = position.playable
        return max(plays, key=lambda card: heights[card] + generator.random()) if plays else DRAW

    def confirm(self, action: str, board: Frame) -> None:
        """Take `action` exactly once, and require `board` to be the result."""
        if action == DRAW:
            self._learn(board["waste"])
        self.take(action)
        self.check(board)

    def take(self, action: str) -> str:
        """Returns the step as `sync` writes it."""
        if action == "undo":
            self.history = self.history.undone()
        elif action == "redo":
            self.history = self.history.redone()
        elif action == "restart":
            self.history = self.history.restarted()
        else:
            self.history = self.history.after(action)
        self.version += 1
        return _STEPS.get(action) or self.history.played[-1]

    def _learn(self, drawn: str) -> None:
        old = self.history
        place = COLUMN_CARDS + 1 + STOCK_CARDS - len(old.position.stock)
        if place == self._known and drawn in old.deck[place:]:
            deck = (*old.deck[:place], drawn, *(c for c in old.deck[place:] if c != drawn))
            self.history = History.replayed(deck, self.rules, old.line, old.position.moves)
            self._known += 1

    def check(self, board: Frame) -> None:
        position = self.history.position
        expected = {
            "game": self.game,
            "version": self.version,
            "status": position.status.value,
            "columns": list(map(list, position.columns)),
            "waste": position.waste,
            "stock": len(position.stock),
            "score": position.score,
            "chain": position.chain,
            "longest_chain": position.longest_chain,
            "moves": position.moves,
            "line": self.history.line,
        }
        require({name: board[name] for name in expected}, expected, "A board")
