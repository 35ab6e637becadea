"""The keys and channels that no feature owns. The part in braces picks the Redis Cluster slot."""

import hashlib
from typing import Final

WORKER_CHANNEL_PREFIX: Final = "golf:push:"
BROADCAST_CHANNEL: Final = WORKER_CHANNEL_PREFIX + "all"

# The last parts of the keys that live exactly as long as the player. Features add their own.
PLAYER_PARTS: Final = ("games", "player", "synced")


def of_player(player: str, part: str) -> str:
    return f"golf:{{p:{player}}}:{part}"


def player(player: str) -> str:
    return of_player(player, "player")


def game(player: str, game: str) -> str:
    return of_player(player, f"game:{game}")


def game_index(player: str) -> str:
    return of_player(player, "games")


def sync_receipts(player: str) -> str:
    return of_player(player, "synced")


def erased(player: str) -> str:
    return f"golf:erased:{_digest(player)[:32]}"


def transfer(code: str) -> str:
    return f"golf:transfer:{_digest(code)}"


def ready_deals(rules: str, level: str) -> str:
    return f"golf:ready:{rules}:{level}"


def counter(limit: str, digest: str) -> str:
    return f"golf:limit:{limit}:{digest}"


def worker(worker: str) -> str:
    return f"golf:worker:{worker}"


def worker_channel(worker: str) -> str:
    return WORKER_CHANNEL_PREFIX + worker


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
