"""Copies of a game, which count for nothing."""

from game.engine.history import History
from game.engine.position import Status
from game.model.game import Game, pack_deck
from game.model.kinds import Practice
from game.play import dealing, presence
from game.play.past_games import find_to_read
from game.play.presence import SocketCaller
from game.players import ids
from game.store.transaction import Transaction


def copy_of(history: History, game_id: str, deal: str | None) -> Game:
    game = Game(
        id=game_id,
        deck=pack_deck(history.deck),
        rules=history.position.rules,
        deal=deal,
        kind=Practice(),
    )
    game.go_to(history)
    return game


async def open_copy(caller: SocketCaller, command_id: str, original_id: str, moves: int) -> Game:
    game_id = ids.game_id(caller.player_id, "practice", command_id)

    async def find_or_copy(tx: Transaction) -> Game:
        if repeated := await tx.game(game_id):
            return repeated
        original, _ = await find_to_read(caller, tx, original_id)
        if refusal := original.kind.seal(tx.now_ms):
            raise refusal
        if original.history.position.status is Status.PLAYING:
            # The copy shows the stock of a game that is still being played.
            original.note_assistance()
            tx.push(original)
        start = History.dealt(original.history.deck, original.rules)
        history = start.after_all(original.history.rewound(moves).moves)
        copy = copy_of(history, game_id, original.deal)
        await dealing.add_game(caller, tx, copy)
        return copy

    return await presence.open_game(caller, find_or_copy)
