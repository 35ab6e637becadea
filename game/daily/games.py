"""A player's game of a daily deal."""

from datetime import date

from game.daily import calendar, deals
from game.engine.rules import Rules
from game.play import dealing, tabs
from game.players import ids
from game.players.visitor import Visitor
from game.search.errand import Errand
from game.store.formats import FORMAT, DailyFacts, DayEntry, Game
from game.store.ledger import Edit


async def open_daily(visitor: Visitor, errand: Errand, day: date, rules: Rules) -> Game:
    deal = await deals.deal_for(day, rules, errand)
    game_id = ids.daily_game_id(visitor.player_id, day, rules)

    async def find_or_deal(edit: Edit) -> Game:
        if game := await edit.game(game_id):
            return game
        # An entry without its game: that has expired, and must not count a second time.
        earlier = await edit.day(day, rules)
        on_its_day = day == calendar.day_of(edit.now_ms)
        entry = earlier or DayEntry(format=FORMAT, date=day, rules=rules, ranked=on_its_day)
        game = Game(
            format=FORMAT,
            id=game_id,
            deck=deal.deck,
            rules=rules,
            counted_in=entry.counted_in,
            was_won=entry.best is not None and entry.best.cards_left == 0,
            daily=DailyFacts(
                date=day, par=deal.par, perfect=deal.perfect, ranked=entry.ranked, clean=not earlier
            ),
        )
        await dealing.add_game(visitor, edit, game)
        await edit.add(entry)
        return game

    return await tabs.show(visitor, find_or_deal)
