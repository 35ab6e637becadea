from django.urls import path

from game.engine.deals import numbered_deck
from game.engine.rules import Rules
from game.model.game import Game, pack_deck
from game.play import dealing, presence
from game.players import ids
from game.web.feature import Feature
from game.web.socket.protocol import Command
from game.web.views.decorators import player_page
from game.web.views.pages import board_page

from .kind import Sprint


class OpenSprint(Command, frozen=True, tag="sprint"): ...


async def handle(connection, solver, command: OpenSprint):
    caller = connection.caller
    game_id = ids.game_id(caller.player_id, "sprint")

    async def find_or_deal(tx):
        if not (game := await tx.game(game_id)):
            deck = pack_deck(numbered_deck(2))
            game = Game(id=game_id, deck=deck, rules=Rules.CLASSIC, kind=Sprint(moves=60))
            await dealing.add_game(caller, tx, game)
        return game

    return connection.board(await presence.open_game(caller, find_or_deal))


@player_page
async def page(request, caller):
    return board_page(request, kind="sprint")


FEATURE = Feature(handlers=[handle], urlpatterns=[path("sprint/", page)])
