"""A transactional outbox, for results that belong in another cluster slot than the player's.

An entry is stored with the move that made it, and removed after an idempotent write to the
leaderboard or scorecard. After a crash, the player's next visit delivers it.
"""

from typing import Any, TypeVar

import msgspec

from game.model.player import Player

E = TypeVar("E", bound=msgspec.Struct)


def add(player: Player, entry: msgspec.Struct) -> None:
    """``entry`` is a struct with a tag that no other feature uses."""
    # Through JSON, so that it equals the same entry read back from Redis.
    player.outbox.append(msgspec.json.decode(msgspec.json.encode(entry)))


def read(kind: type[E], entry: dict[str, Any]) -> E | None:
    """None if the entry is of another kind, or of a form that only a later version can read."""
    try:
        return msgspec.convert(entry, kind)
    except msgspec.ValidationError:
        return None
