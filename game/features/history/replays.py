"""Sharing a game as a replay, and playing the deal of one."""

import itertools
from datetime import date
from functools import partial
from typing import Final

from django.urls import reverse

from game.engine.history import History
from game.engine.messages import Message
from game.engine.position import Status
from game.engine.rules import Rules
from game.features.daily import calendar
from game.features.daily.kind import Daily
from game.features.history import migration, model, replay_store
from game.features.history.model import Entry
from game.features.history.replay_store import Replay
from game.features.rounds import secrecy
from game.model import days
from game.model.errors import NotAllowedError, NotFoundError
from game.model.game import Game, pack_deck, unpack_deck
from game.model.limits import HOUR, Limit
from game.play import dealing, practice
from game.play.past_games import Finish
from game.players import ids
from game.players.caller import Caller
from game.players.services import Services
from game.store.transaction import Transaction

_SHARES: Final = (
    Limit("replays", "player", 120, HOUR, Message("many_replays")),
    Limit("replays-ip", "network", 1200, HOUR, Message("many_replays")),
)


async def share(caller: Caller, game_id: str, finish: Finish | None = None) -> str:
    """The replay's address. Without a ``finish``, of the ending that the board shows, if any."""
    services = caller.services
    if not ids.is_id(game_id):
        raise NotFoundError("no_such_game")
    game = await caller.transact(lambda tx: tx.game(game_id))
    if game and (refusal := game.kind.seal(services.now_ms())):
        raise NotAllowedError("replay_sealed") if isinstance(game.kind, Daily) else refusal
    if game and not finish and _shows_ending(game):
        entry: Entry | None = model.entry_for(game, services.now_ms())
    else:
        entry = await migration.find_entry(caller, game_id)
    if entry is None:
        raise NotAllowedError("replay_after_end") if game else NotFoundError("no_such_game")
    async with caller.limiter.charge(*_SHARES):
        return await _publish(caller, entry, finish or "best")


async def share_daily(
    services: Services, player_id: str, day: date, rules: Rules, clean: bool
) -> str:
    """The address of a replay of the player's best finish that day, or their best clean one."""
    owner = Caller(services, player_id)
    game_id = await calendar.game_id(services.redis, player_id, day, rules)
    entry = await migration.find_entry(owner, game_id)
    if entry is None or (clean and not entry.unaided_line):
        raise NotFoundError("game_not_kept")
    return await _publish(owner, entry, "unaided" if clean else "best")


async def withdraw(caller: Caller, code: str) -> None:
    """Only the player who shared it can, and may ask again."""
    redis = caller.services.redis
    if not await replay_store.is_listed(redis, caller.player_id, code):
        raise NotFoundError("no_such_replay")
    await replay_store.remove(redis, code)


async def find(services: Services, code: str, viewer: str | None = None) -> Replay:
    replay = await replay_store.load(services.redis, code) if ids.is_id(code) else None
    if replay is None:
        raise NotFoundError("no_such_replay")
    # Asked at each look: since it was shared, a clock that was ahead may have been put back, or
    # someone may have joined the round.
    if replay.day and days.is_sealed(replay.day, services.now_ms()):
        raise NotAllowedError("replay_daily_hidden")
    round_code, hole = replay.round, replay.hole
    if round_code and hole and await secrecy.is_secret(services, round_code, hole, viewer):
        raise NotAllowedError("replay_hole_hidden")
    return replay


def replay_of(entry: Entry, finish: Finish) -> Replay:
    return Replay(
        kind=entry.kind,
        rules=entry.rules,
        deck=pack_deck(entry.deck),
        line=entry.line_of(finish),
        deal=entry.number,
        day=entry.day,
        hole=entry.hole,
    )


def history_of(replay: Replay) -> History:
    return History.replayed(unpack_deck(replay.deck), replay.rules, replay.line, len(replay.line))


async def practice_copy(caller: Caller, code: str) -> str:
    """For a deal with no number or date to open it by. Returns the id of an untouched copy."""
    replay = await find(caller.services, code, caller.player_id)
    start = History.dealt(unpack_deck(replay.deck), replay.rules)

    async def find_or_copy(tx: Transaction, game_id: str) -> bool:
        if game := await tx.game(game_id):
            return not game.is_started
        # An expired copy's id still belongs to its entry.
        if await migration.find_entry(caller, game_id):
            return False
        await dealing.add_game(caller, tx, practice.copy_of(start, game_id, replay.deal))
        return True

    for number in itertools.count():
        game_id = ids.game_id(caller.player_id, "replay", code, number)
        if await caller.transact(partial(find_or_copy, game_id=game_id)):
            break
    return game_id


def address_of(code: str) -> str:
    return reverse("replay", args=[code])


def _shows_ending(game: Game) -> bool:
    return game.kind.is_closed or game.history.position.status is not Status.PLAYING


async def _publish(owner: Caller, entry: Entry, finish: Finish) -> str:
    services, player_id, replay = owner.services, owner.player_id, replay_of(entry, finish)
    if entry.imported:
        raise NotAllowedError("replay_imported")
    if entry.is_sealed(services.now_ms()):
        raise NotAllowedError("replay_sealed")
    if hole := entry.hole:
        # An entry from release 1.1 does not name its round.
        replay.round = entry.round or await secrecy.round_of(services, player_id, entry.game, hole)
        if replay.round and not await secrecy.reveal(services, replay.round, hole):
            raise NotAllowedError("replay_hole_in_play")
    code = ids.secret_code("golf.replay", player_id, entry.game, replay.line)
    while await replay_store.is_withdrawn(services.redis, player_id, code):
        code = ids.secret_code("golf.replay", code)
    await replay_store.save(services.redis, player_id, code, replay, await services.uptime.now_ms())
    await owner.undo_if_erased(partial(replay_store.remove_all, services.redis, player_id, code))
    return address_of(code)
