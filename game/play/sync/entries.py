"""What a browser sends of one game, and how the server replays it."""

import re
import zlib
from typing import Annotated, Final

from msgspec import Meta, Struct

from game.engine.deals import numbered_deck, parse_deal_number
from game.engine.errors import MalformedError
from game.engine.history import History
from game.engine.levels import Level
from game.engine.rules import Rules
from game.play.dealing import Deal
from game.players import ids

_STEP: Final = re.compile(r"\(([0-9]{1,2})\)|.", re.DOTALL)


class Entry(Struct, frozen=True, kw_only=True):
    game: str
    rules: Rules
    deal: str
    level: Level | None = None
    # For a new deal: the game that the player gave up, and the version that they last saw of it.
    replaces: str | None = None
    replaces_version: int | None = None
    # The last state that the server confirmed.
    version: Annotated[int, Meta(ge=0, le=10**9)] = 0
    line: str = ""
    moves: int = 0
    # What was done since.
    steps: str = ""
    timed: bool = False
    # The device's clock at the last step.
    played_ms: int | None = None

    @property
    def as_deal(self) -> Deal:
        return Deal(self.rules, parse_deal_number(self.deal), self.level)

    @property
    def checksum(self) -> int:
        return zlib.crc32(f"{self.version} {self.line} {self.moves} {self.steps}".encode())

    def replay(self) -> list[History]:
        """The confirmed state, and then the state after each step."""
        if not ids.is_id(self.game):
            raise MalformedError("bad_game_id")
        deck = numbered_deck(self.as_deal.number)
        # To its end first: the part that can be redone must be legal too.
        History.replayed(deck, self.rules, self.line, len(self.line))
        states = [History.replayed(deck, self.rules, self.line, self.moves)]
        for step in _STEP.finditer(self.steps):
            states.append(_after(states[-1], step))
        return states


def _after(history: History, step: re.Match[str]) -> History:
    if step[1]:
        return history.rewound(int(step[1]))
    if step[0] == "u":
        return history.undone()
    return history.redone() if step[0] == "r" else history.after_source(step[0])
