"""Puzzles in the player's download. They are renewed and erased with the player."""

from typing import Any

import msgspec

from game.features.puzzles import training
from game.features.puzzles.model import PART
from game.players.caller import Caller
from game.players.listener import Listener


class PuzzlesListener(Listener):
    player_parts = (PART,)

    async def export(self, caller: Caller) -> dict[str, Any]:
        stored = await training.load(caller)
        return {
            "puzzles": {
                "level": stored.level,
                "answered": stored.answered,
                "solved": stored.solved,
                "missed": msgspec.to_builtins(stored.missed),
            }
        }
