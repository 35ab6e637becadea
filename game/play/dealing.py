"""Opening and dealing ordinary games."""

import secrets
from functools import partial
from typing import Final, NamedTuple

from game.engine.deals import numbered_deck
from game.engine.levels import Level
from game.engine.rules import Rules
from game.model import limits
from game.model.game import Game, pack_deck
from game.play import presence
from game.play.presence import SocketCaller
from game.players import ids, statistics
from game.players.caller import Caller
from game.players.listener import Listener
from game.players.services import Services
from game.store.transaction import Transaction

# Short enough to read out or type, and more than anyone will meet twice.
_SHUFFLED_DEALS: Final = 999_999_999


class Deal(NamedTuple):
    rules: Rules
    number: int
    level: Level | None = None

    def new_game(self, game_id: str) -> Game:
        deck = pack_deck(numbered_deck(self.number))
        return Game(
            id=game_id, deck=deck, rules=self.rules, deal=str(self.number), level=self.level
        )


def random_number(services: Services) -> int:
    return services.random.randint(1, _SHUFFLED_DEALS)


async def open_by_id(caller: SocketCaller, game_id: str) -> Game:
    return await presence.open_game(caller, partial(presence.find_game, game_id=game_id))


async def set_visible(caller: SocketCaller, game_id: str, visible: bool) -> Game:
    find = partial(presence.find_game, game_id=game_id)
    if not visible and caller.game_id not in (None, game_id):
        # The connection has left that game already, and stays on the one it shows.
        return await caller.transact(find)
    return await presence.open_game(caller, find, visible)


async def open_current(caller: SocketCaller, otherwise: Deal) -> Game:
    async def find_or_deal(tx: Transaction) -> Game:
        game_id = ids.game_id(caller.player_id, "first", secrets.token_hex())
        return await current_game(tx) or await _deal(caller, tx, otherwise.new_game(game_id))

    return await presence.open_game(caller, find_or_deal)


async def new_game(caller: SocketCaller, command_id: str, deal: Deal) -> Game:
    game_id = ids.game_id(caller.player_id, "new", command_id)

    async def find_or_deal(tx: Transaction) -> Game:
        return await tx.game(game_id) or await _deal(caller, tx, deal.new_game(game_id))

    return await presence.open_game(caller, find_or_deal)


async def current_game(tx: Transaction) -> Game | None:
    player = await tx.find_player()
    game_id = player and player.current_game
    return await tx.game_if_readable(game_id) if game_id else None


async def add_game(caller: Caller, tx: Transaction, game: Game) -> None:
    """Store a new game of any kind."""
    await caller.find_or_create_player(tx)
    await tx.add_game(game)
    tx.charges += limits.GAMES


async def make_current(caller: Caller, tx: Transaction, game: Game, *, gives_up: bool) -> None:
    """Unless the player ``gives_up`` the old game, the win streak goes on."""
    player = await tx.player()
    if (old := await current_game(tx)) and old is not game:
        if gives_up:
            statistics.count_given_up(player.record, old)
        old.replaced_by = game.id
        tx.push(old)
        for listener in caller.services.listeners(Listener):
            await listener.game_replaced(tx, old)
    player.current_game = game.id


async def _deal(caller: Caller, tx: Transaction, game: Game) -> Game:
    await add_game(caller, tx, game)
    await make_current(caller, tx, game, gives_up=True)
    return game
