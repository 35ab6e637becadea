"""The opponents that a player has beaten in a match without strokes, under any rules."""

from typing import ClassVar, Final

from msgspec import field

from game.features.opponents.roster import OPPONENTS, Opponent
from game.model.documents import Document
from game.players.caller import Caller
from game.players.services import Services
from game.store import codec, keys
from game.store.transaction import Transaction

PART: Final = "ladder"


class Ladder(Document, kw_only=True):
    FORMAT: ClassVar[int] = 1

    # Ids, weakest first.
    beaten: list[str] = field(default_factory=list)

    @property
    def next(self) -> Opponent | None:
        """The weakest that is still unbeaten, so a win out of turn skips nobody."""
        return next((each for each in OPPONENTS if each.id not in self.beaten), None)


async def load(services: Services, player_id: str) -> Ladder:
    key = keys.of_player(player_id, PART)
    return codec.decode(Ladder, await services.redis.call("GET", key), key) or Ladder()


async def record_win(caller: Caller, opponent_id: str) -> None:
    """For a match that was won outright, with no strokes received. It can be repeated."""
    await add_beaten(caller, {opponent_id})


async def add_beaten(caller: Caller, ids: set[str]) -> None:
    async def add(tx: Transaction) -> None:
        ladder = await tx.find(Ladder, tx.address(PART)) or Ladder()
        beaten = [each.id for each in OPPONENTS if each.id in ids or each.id in ladder.beaten]
        if beaten != ladder.beaten:
            (await caller.find_or_create_player(tx)).kept = True
            await tx.put(tx.address(PART), Ladder(beaten=beaten))

    await caller.transact(add)
