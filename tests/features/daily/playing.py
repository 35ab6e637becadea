"""A player of dailies, in process. Every date has the same known deal, so nothing is searched."""

from datetime import date

from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.levels import Level
from game.engine.rules import Rules
from game.features.daily import calendar, progress, standings, store
from game.features.daily.games import open_daily, playable_day
from game.features.daily.model import DailyDeal
from game.model import days
from game.model.game import pack_deck
from tests.known import known_game
from tests.support.in_process import new_caller, solver_of, step, stored_player

DECK = numbered_deck(2)
DEAL = DailyDeal(deck=pack_deck(DECK), par=600, perfect=900, win_chance=0.5, level=Level.MEDIUM)


def zone_of(name):
    return name and days.parse_zone(name)


def _win(history):
    return history.restarted().after_all(known_game()["moves"])


def _lose(history):
    """Wastes the stock, then plays what it can."""
    history = history.after_all(["draw"] * len(history.position.stock))
    while cards := history.position.playable:
        history = history.after(cards[0])
    return history


class Regular:
    def __init__(self, caller):
        self.caller, self.services, self.id = caller, caller.services, caller.player_id
        self.game = None

    def other(self):
        return Regular(new_caller(self.services))

    async def open(self, zone=None, day=None, rules=Rules.CLASSIC):
        day = await playable_day(self.caller, day and str(day), zone_of(zone))
        await store.keep_deal(self.services, day, rules, DEAL)
        self.game = await open_daily(self.caller, solver_of(self.caller), day, rules, zone_of(zone))
        return self.game.kind

    async def do(self, change):
        self.game = await step(self.caller, self.game, change)

    async def draw(self):
        await self.do(lambda history: history.after("draw"))

    async def win(self):
        if self.game.moves:
            await self.do(History.restarted)
        await self.do(_win)

    async def lose(self):
        await self.do(_lose)

    async def play(self, zone=None, day=None):
        """Opens a daily and clears it. Returns its date."""
        facts = await self.open(zone, day)
        await self.win()
        return facts.date

    @property
    def is_ranked(self):
        return self.game.kind.can_be_ranked(self.services.now_ms())

    async def progress(self, zone=None):
        player = await stored_player(self.caller)
        return await progress.load(self.caller, player and player.record, zone_of(zone))

    async def streaks(self, zone=None):
        """Days played in a row, and days cleared."""
        found = await self.progress(zone)
        return found["played_streak"]["current"], found["streak"]["current"]

    async def entries(self):
        return await calendar.load_all(self.services.redis, self.id)

    async def standing(self, day: date, zone=None):
        overview = await standings.load_overview(self.services, day, Rules.CLASSIC, DEAL)
        (placing,) = await standings.load_placings(
            self.services, [overview], self.id, zone_of(zone)
        )
        return standings.standing_view(overview, placing)
