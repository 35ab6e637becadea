"""Sharing a game as a replay, and playing the deal of one."""

from datetime import date
from typing import Final

from django.urls import reverse

from game.engine.history import History
from game.engine.messages import Message
from game.engine.position import Status
from game.engine.rules import Rules
from game.features.daily.kind import Daily
from game.features.daily.model import game_id as daily_game_id
from game.features.history import model, recording, replay_store, store
from game.features.history.model import Entry
from game.features.history.replay_store import Replay
from game.features.rounds.kind import Hole
from game.features.rounds.store import ScorecardStore
from game.model.errors import ErasedError, NotAllowedError, NotFoundError
from game.model.game import Game, pack_deck, unpack_deck
from game.model.limits import HOUR, Limit
from game.play import dealing, practice
from game.play.past_games import Finish
from game.players import ids
from game.players.caller import Caller
from game.players.services import Services
from game.store import erasures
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
    if game and game.kind.seal(services.now_ms()):
        raise NotAllowedError("replay_sealed" if isinstance(game.kind, Daily) else "hand_in_first")
    if game and isinstance(game.kind, Hole) and await _others_have_to_play(caller, game.kind):
        raise NotAllowedError("replay_hole_in_play")
    if game and not finish and _shows_ending(game):
        entry: Entry | None = model.entry_for(game, services.now_ms())
    else:
        entry = await store.find(services.redis, caller.player_id, game_id)
    if entry is None:
        raise NotAllowedError("replay_after_end") if game else NotFoundError("no_such_game")
    async with caller.limiter.charge(*_SHARES):
        return await _publish(services, caller.player_id, entry, finish or "best")


async def share_daily(
    services: Services, player_id: str, day: date, rules: Rules, clean: bool
) -> str:
    """The address of a replay of the player's best finish that day, or their best clean one."""
    await recording.import_stored_games(Caller(services, player_id))
    entry = await store.find(services.redis, player_id, daily_game_id(player_id, day, rules))
    if entry is None or (clean and not entry.unaided_line):
        raise NotFoundError("game_not_kept")
    return await _publish(services, player_id, entry, "unaided" if clean else "best")


async def find(services: Services, code: str) -> Replay:
    replay = await replay_store.load(services.redis, code) if ids.is_id(code) else None
    if replay is None:
        raise NotFoundError("no_such_replay")
    return replay


def replay_of(entry: Entry, finish: Finish) -> Replay:
    return Replay(
        kind=entry.kind,
        rules=entry.rules,
        deck=pack_deck(entry.deck),
        line=entry.line_of(finish),
        deal=entry.number,
        day=entry.day,
    )


def history_of(replay: Replay) -> History:
    return History.replayed(unpack_deck(replay.deck), replay.rules, replay.line, len(replay.line))


async def practice_copy(caller: Caller, code: str) -> str:
    """For a deal with no number or date to open it by. Returns the id of the caller's copy."""
    replay = await find(caller.services, code)
    game_id = ids.game_id(caller.player_id, "replay", code)

    async def change(tx: Transaction) -> None:
        if await tx.game(game_id) is None:
            start = History.dealt(unpack_deck(replay.deck), replay.rules)
            await dealing.add_game(caller, tx, practice.copy_of(start, game_id, replay.deal))

    await caller.transact(change)
    return game_id


def address_of(code: str) -> str:
    return reverse("replay", args=[code])


def _shows_ending(game: Game) -> bool:
    return game.kind.is_closed or game.history.position.status is not Status.PLAYING


async def _others_have_to_play(caller: Caller, hole: Hole) -> bool:
    """The hole is still sealed for them, and they are the likeliest to be sent the link."""
    card = await ScorecardStore(caller.services.redis, hole.round).load()
    if card is None or card.is_closed:
        return False
    others = (row for player, row in card.seats.items() if player != caller.player_id)
    return any(len(row.strokes) < hole.number for row in others)


async def _publish(services: Services, player_id: str, entry: Entry, finish: Finish) -> str:
    redis, now_ms = services.redis, services.now_ms()
    if entry.is_sealed(now_ms):
        raise NotAllowedError("replay_sealed")
    replay = replay_of(entry, finish)
    code = ids.secret_code("golf.replay", player_id, entry.game, replay.line)
    await replay_store.save(redis, player_id, code, replay, now_ms)
    # An erase in another tab may have gone through the index a moment ago.
    if await erasures.was_erased(redis, player_id):
        await replay_store.remove(redis, player_id, [code])
        raise ErasedError("erased")
    return address_of(code)
