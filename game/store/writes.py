"""The Redis commands that a ledger's commit is made of."""

from typing import Final, TypeAlias

from game.clock import in_ms
from game.store import keys, lifetimes, pushes
from game.store.connection import Argument
from game.store.formats import Game, Player

Command: TypeAlias = tuple[Argument, ...]

_PLAYER_MS: Final = in_ms(lifetimes.PLAYER)


def game_lifetime_ms(game: Game, now_ms: int) -> int:
    if game.hole:
        # As long as its round, even untouched: a hole dealt again could be played knowing it.
        return max(game.hole.expires_ms - now_ms, 1)
    if not game.is_started:
        return in_ms(lifetimes.UNPLAYED)
    if game.daily:
        return in_ms(lifetimes.DAILY_GAME)
    if game.practice or game.replaced_by:
        return in_ms(lifetimes.SET_ASIDE_GAME)
    return _PLAYER_MS


def save_game(key: str, game: Game, raw: bytes, now_ms: int) -> Command:
    return "SET", key, raw, "PX", game_lifetime_ms(game, now_ms)


def push_game(tabs: list[str], game_id: str, raw: bytes) -> list[Command]:
    by_worker: dict[str, list[str]] = {}
    for tab in tabs:
        by_worker.setdefault(pushes.worker_of(tab), []).append(tab)
    return [
        ("PUBLISH", keys.worker_channel(worker), pushes.game_changed(its_tabs, game_id, raw))
        for worker, its_tabs in by_worker.items()
    ]


def lasting_keys(player_id: str) -> list[str]:
    """The keys that live exactly as long as the player."""
    return [key(player_id) for key in (keys.player, keys.days, keys.rounds, keys.game_index)]


def renew_player(player_id: str, player: Player) -> list[Command]:
    lifetime_ms = _PLAYER_MS if player.kept else in_ms(lifetimes.UNPLAYED)
    return [("PEXPIRE", key, lifetime_ms) for key in lasting_keys(player_id)]
