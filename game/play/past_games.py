"""Games as they ended, which can be looked at after they have been undone or have expired."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from game.engine.history import History
from game.model.errors import NotFoundError
from game.model.game import Game, pack_deck
from game.model.kinds import Practice
from game.players import ids
from game.players.caller import Caller
from game.players.listener import Listener
from game.store.transaction import Transaction

# A game's best finish, or its best before any hint or taken-back draw.
Finish: TypeAlias = Literal["best", "unaided"]


class PastGame(NamedTuple):
    history: History
    deal: str | None
    is_sealed: bool
    ended_ms: int


class GameArchive(Listener, ABC):
    """A listener that keeps ended games."""

    @abstractmethod
    async def past_game(self, caller: Caller, game_id: str, finish: Finish) -> PastGame | None: ...


async def find_to_read(
    caller: Caller, tx: Transaction, game_id: str, finish: Finish | None = None
) -> tuple[Game, bool]:
    """The game, and whether its moves come from the archive. Changes to it may not be stored.

    That is the stored game as it stands, unless a ``finish`` is asked for or it has expired. An
    expired game is never stored again, so it cannot count twice: it reads as a practice copy.
    """
    if not ids.is_id(game_id):
        raise NotFoundError("no_such_game")
    stored = await tx.game(game_id)
    past = (
        None if stored and not finish else await find_past_game(caller, game_id, finish or "best")
    )
    if stored and not past:
        return stored, False
    # A practice copy has no seal, so a sealed deal must not become one.
    if not past or (past.is_sealed and not stored):
        raise NotFoundError("no_such_game")
    history = past.history
    game = (
        replace(stored)
        if stored
        else Game(
            id=game_id,
            deck=pack_deck(history.deck),
            rules=history.position.rules,
            deal=past.deal,
            kind=Practice(),
            assisted=True,
        )
    )
    game.go_to(history)
    return game, True


async def find_past_game(caller: Caller, game_id: str, finish: Finish) -> PastGame | None:
    for archive in caller.services.listeners(GameArchive):  # type: ignore[type-abstract]
        return await archive.past_game(caller, game_id, finish)
    return None
