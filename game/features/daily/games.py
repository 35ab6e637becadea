"""A player's game of a daily deal."""

from datetime import date

from game.analysis.client import SolverClient
from game.engine.rules import Rules
from game.features.daily import model, store
from game.features.daily.deals import DailyDeals
from game.features.daily.model import DayEntry
from game.model import days
from game.model.game import Game
from game.model.kinds import DailyFacts
from game.play import dealing, presence
from game.play.presence import SocketCaller
from game.store.transaction import Transaction


async def open_daily(caller: SocketCaller, solver: SolverClient, day: date, rules: Rules) -> Game:
    deal = await caller.services.get(DailyDeals).deal_for(day, rules, solver)
    game_id = model.game_id(caller.player_id, day, rules)
    address = store.entry_address(caller.player_id, day, rules)

    async def find_or_deal(tx: Transaction) -> Game:
        if game := await tx.game(game_id):
            return game
        # An entry without its game: that has expired, and must not count a second time.
        earlier = await tx.find(DayEntry, address)
        entry = earlier or DayEntry(date=day, rules=rules, ranked=day == days.day_of(tx.now_ms))
        game = Game(
            id=game_id,
            deck=deal.deck,
            rules=rules,
            counted_in=entry.counted_in,
            was_won=entry.best is not None and entry.best.cards_left == 0,
            assisted=earlier is not None,
            daily=DailyFacts(
                date=day, par=deal.par, perfect=deal.perfect, ranked=entry.ranked, clean=not earlier
            ),
        )
        await dealing.add_game(caller, tx, game)
        await tx.put(address, entry)
        return game

    return await presence.open_game(caller, find_or_deal)
