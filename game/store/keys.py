"""The keys that no feature owns. The part in braces picks the Redis Cluster slot."""

import hashlib
from typing import Final

UPTIME: Final = "golf:uptime"
UNFINISHED_ERASURES: Final = "golf:erasing"
UNFINISHED_MERGES: Final = "golf:merging"
# A count that tells the host's side to rewrite Redis's log.
ERASURES: Final = "golf:erasures"

# The set in which releases 1.0 and 1.1 listed a player's games.
RELEASED_GAME_INDEX: Final = "games"
# The last parts of the keys that live exactly as long as the player. Features add their own.
PLAYER_PARTS: Final = (RELEASED_GAME_INDEX, "access", "player", "synced")


def of_player(player: str, part: str) -> str:
    return f"golf:{{p:{player}}}:{part}"


def player(player: str) -> str:
    return of_player(player, "player")


def game(player: str, game: str) -> str:
    return of_player(player, f"game:{game}")


def access(player: str) -> str:
    return of_player(player, "access")


def login(digest: str) -> str:
    return f"golf:login:{digest}"


def erased(player: str) -> str:
    return f"golf:erased:{_digest(player)[:32]}"


def transfer(code: str) -> str:
    return f"golf:transfer:{_digest(code)}"


def passkey_challenge(player: str) -> str:
    return f"golf:transfer:challenge:{_digest(player)}"


def ready_deals(rules: str, level: str) -> str:
    return f"golf:ready:{rules}:{level}"


def counter(limit: str, digest: str) -> str:
    return f"golf:limit:{limit}:{digest}"


def worker(worker: str) -> str:
    return f"golf:worker:{worker}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
