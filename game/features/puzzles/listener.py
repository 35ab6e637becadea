"""Puzzles in a download and in a merge. They are renewed and erased with the player."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from game.features.puzzles import training
from game.features.puzzles.model import PART, POINTS_A_LEVEL, Training
from game.players import ids
from game.players.caller import Caller
from game.players.download import Download
from game.players.listener import ImportStep, Listener, MergedPlayer
from game.solver.answers import PUZZLE_LEVELS
from game.store import codec, keys


class _Progress(Struct):
    """The missed puzzles are not read back, since a made-up one could keep the solver busy."""

    level: Annotated[int, Meta(ge=1, le=PUZZLE_LEVELS)]
    answered: Annotated[int, Meta(ge=0, le=10**9)]
    solved: Annotated[int, Meta(ge=0)]

    def __post_init__(self) -> None:
        if self.solved > self.answered:
            raise ValueError("More puzzles are solved than answered")

    def restore(self, stored: Training) -> None:
        """The greater of each count, because the file may hold the very same answers."""
        stored.points = max(stored.points, (self.level - 1) * POINTS_A_LEVEL)
        stored.answered = max(stored.answered, self.answered)
        stored.solved = max(stored.solved, self.solved)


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

    async def read_download(self, download: Download) -> ImportStep | None:
        written = download.part("puzzles", _Progress)
        if not written or not written.answered:
            return None

        async def restore(caller: Caller) -> None:
            await training.update(caller, written.restore)

        return restore

    async def merge(self, caller: Caller, merged: MergedPlayer) -> None:
        key = keys.of_player(merged.id, PART)
        raw = await caller.services.redis.call("GET", key)

        def take_in(stored: Training) -> None:
            # Decoded for each attempt, because merging edits it.
            if other := codec.decode_or_skip(Training, raw, key):
                stored.merge(other, ids.owner_tag(merged.id))

        if raw:
            await training.update(caller, take_in)
