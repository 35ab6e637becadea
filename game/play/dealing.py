"""Opening and dealing ordinary games and practice copies."""

import secrets
from functools import partial
from typing import Final

from game import limits
from game.engine.deals import numbered_deck
from game.engine.position import Position
from game.engine.rules import Rules
from game.play import sealing, tabs
from game.players import ids, statistics
from game.players.visitor import Visitor
from game.search import jobs
from game.search.errand import Errand
from game.store import players
from game.store.formats import FORMAT, Game, pack_deck
from game.store.ledger import Edit

# Short enough to read out or type, and more than anyone will meet twice.
_SHUFFLED_DEALS: Final = 999_999_999


async def open_game(visitor: Visitor, game_id: str) -> Game:
    return await tabs.show(visitor, lambda edit: tabs.find_game(edit, game_id))


async def set_visible(visitor: Visitor, game_id: str, visible: bool) -> Game:
    find = partial(tabs.find_game, game_id=game_id)
    if not visible and visitor.game_id not in (None, game_id):
        # The tab has left that game already, and stays on the one it shows.
        return await visitor.transact(find)
    return await tabs.show(visitor, find, visible)


async def open_current(visitor: Visitor, rules: Rules) -> Game:
    async def find_or_deal(edit: Edit) -> Game:
        new_id = ids.game_id(visitor.player_id, "first", secrets.token_hex())
        return await _current(edit) or await _deal(visitor, edit, new_id, rules, _any_number())

    return await tabs.show(visitor, find_or_deal)


async def new_game(visitor: Visitor, command_id: str, rules: Rules, number: int | None) -> Game:
    game_id = ids.game_id(visitor.player_id, "new", command_id)

    async def find_or_deal(edit: Edit) -> Game:
        repeated = await edit.game(game_id)
        return repeated or await _deal(visitor, edit, game_id, rules, number or _any_number())

    return await tabs.show(visitor, find_or_deal)


async def winnable_number(errand: Errand, rules: Rules) -> int:
    await errand.pay(1)
    while True:
        start = Position.dealt(numbered_deck(number := _any_number()), rules)
        if await errand.search(jobs.winning_line, start, "Finding a deal that can be won"):
            return number


async def practice_copy(visitor: Visitor, command_id: str, original_id: str, moves: int) -> Game:
    game_id = ids.game_id(visitor.player_id, "practice", command_id)

    async def find_or_copy(edit: Edit) -> Game:
        if repeated := await edit.game(game_id):
            return repeated
        original = await tabs.find_game(edit, original_id)
        sealing.refuse_sealed(original, edit.now_ms)
        copy = Game(
            format=FORMAT,
            id=game_id,
            deck=original.deck,
            rules=original.rules,
            line=original.history.rewound(moves).played,
            moves=moves,
            deal=original.deal,
            practice=True,
        )
        await add_game(visitor, edit, copy)
        return copy

    return await tabs.show(visitor, find_or_copy)


async def add_game(visitor: Visitor, edit: Edit, game: Game) -> None:
    await visitor.admit(edit)
    await limits.OWN_GAMES.spend(visitor.player_id)
    await limits.NEW_GAMES.spend(visitor.network)
    await players.trim_game_index(visitor.player_id)
    await edit.add(game)


async def _current(edit: Edit) -> Game | None:
    player = await edit.find_player()
    return await edit.game(player.current_game) if player and player.current_game else None


async def _deal(visitor: Visitor, edit: Edit, game_id: str, rules: Rules, number: int) -> Game:
    deck = pack_deck(numbered_deck(number))
    game = Game(format=FORMAT, id=game_id, deck=deck, rules=rules, deal=str(number))
    await add_game(visitor, edit, game)
    player = await edit.player()
    if (old := await _current(edit)) and old is not game:
        statistics.count_given_up(player.record, old)
        old.replaced_by = game_id
        edit.tell_other_tabs(old)
    player.current_game = game_id
    return game


def _any_number() -> int:
    return secrets.randbelow(_SHUFFLED_DEALS) + 1
