"""The ladder in the player's progress, download and merges. It is erased with the player."""

from functools import partial
from typing import Any

import msgspec

from game.features.opponents import ladder
from game.model.player import Record
from game.players.caller import Caller
from game.players.download import Download
from game.players.listener import ImportStep, Listener, MergedPlayer


class _Downloaded(msgspec.Struct):
    beaten: list[str]


class LadderListener(Listener):
    player_parts = (ladder.PART,)

    async def progress(self, caller: Caller, record: Record) -> dict[str, Any]:
        stored = await ladder.load(caller.services, caller.player_id)
        return {"ladder": {"beaten": stored.beaten, "next": stored.next and stored.next.id}}

    async def read_download(self, download: Download) -> ImportStep | None:
        part = download.part("ladder", _Downloaded)
        return partial(ladder.add_beaten, ids=set(part.beaten)) if part else None

    async def merge(self, caller: Caller, merged: MergedPlayer) -> None:
        await ladder.add_beaten(caller, set((await ladder.load(caller.services, merged.id)).beaten))
