"""A player's game of a daily deal."""

from contextlib import suppress
from datetime import UTC, date, tzinfo

from game.analysis.client import SolverClient
from game.engine.rules import Rules
from game.features.daily import calendar, model, ranking
from game.features.daily.deals import DailyDeals
from game.features.daily.kind import Daily
from game.model import days
from game.model.errors import NotAllowedError
from game.model.game import Game
from game.play import dealing, presence
from game.play.presence import SocketCaller
from game.players.caller import Caller
from game.store.transaction import Transaction


def today_in(zone: tzinfo, now_ms: int) -> date:
    """For dating what is stored. A machine that has not set its clock believes it is 1970."""
    if (today := days.day_of(now_ms, zone)) < days.FIRST_DAY:
        raise NotAllowedError("clock_unset")
    return today


async def playable_day(caller: Caller, text: str | None, zone: tzinfo | None) -> date:
    """A date that has begun in the zone, or that the player opened further east. Else today."""
    redis, now_ms = caller.services.redis, caller.services.now_ms()
    today = today_in(zone or UTC, now_ms)
    if text is None:
        return today
    with suppress(days.FutureDateError):
        day = days.parse_day(text, now_ms)
        if day <= today or await calendar.load(redis, caller.player_id, day, day):
            return day
    raise NotAllowedError("future_date" if zone else "future_date_by_utc", today=today)


async def open_daily(
    caller: SocketCaller, solver: SolverClient, day: date, rules: Rules, zone: tzinfo | None = None
) -> Game:
    """``day`` comes from ``playable_day``."""
    deal = await caller.services.get(DailyDeals).deal_for(day, rules, solver)
    own_game_id = model.game_id(caller.player_id, day, rules)
    redis, day_before = caller.services.redis, day - days.ONE_DAY
    recent = await calendar.load(redis, caller.player_id, day - ranking.LOOK_BACK, day_before)

    async def find_or_deal(tx: Transaction) -> Game:
        earlier = await calendar.find(tx, day, rules)
        game_id = earlier.game_ids(tx.player_id)[0] if earlier else own_game_id
        game = await tx.game(game_id)
        if game and not earlier:
            return game
        entries = [*recent, earlier] if earlier else recent
        entry = ranking.entry_on_opening(entries, day, rules, zone, tx.now_ms)
        if game is None:
            # With an earlier entry, the game has expired or was imported, so this is no first try.
            facts = Daily(
                date=day, par=deal.par, perfect=deal.perfect, ranked=entry.ranked, clean=not earlier
            )
            game = Game(
                id=game_id,
                deck=deal.deck,
                rules=rules,
                counted_in=entry.counted_in,
                was_won=entry.best is not None and entry.best.cards_left == 0,
                assisted=earlier is not None,
                kind=facts,
            )
            await dealing.add_game(caller, tx, game)
        assert isinstance(game.kind, Daily)
        game.kind.ranked, game.kind.day_ends_ms = entry.ranked, entry.day_ends_ms
        if entry is not earlier:
            await calendar.put(tx, entry)
        return game

    return await presence.open_game(caller, find_or_deal)
