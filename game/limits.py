"""How much one socket, player or address may ask for. docs/limits.md gives the reasoning."""

import ipaddress
import math
import time
from dataclasses import dataclass
from datetime import timedelta
from typing import Final

from django.conf import settings

from game.refusals import RateLimitedError
from game.store import counters

COMMANDS_A_SECOND: Final = 30
COMMAND_BURST: Final = 600
SOCKETS_A_PLAYER: Final = 24
SEARCHES_AT_ONCE_A_PLAYER: Final = 4
SEARCHES_AT_ONCE_A_NETWORK: Final = 40

_MINUTE: Final = timedelta(minutes=1)
_HOUR: Final = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Limit:
    """An allowance that all processes share."""

    name: str
    allowance: int
    window: timedelta
    complaint: str

    async def spend(self, subject: str, cost: int = 1) -> None:
        if not settings.GOLF_RATE_LIMITS:
            return
        if wait_ms := await counters.spend(self.name, subject, cost, self.allowance, self.window):
            minutes = math.ceil(wait_ms / 60_000)
            wait = "a minute" if minutes == 1 else f"{minutes} minutes"
            raise RateLimitedError(f"{self.complaint} Try again in {wait}.")


# For each address.
NEW_PLAYERS: Final = Limit("players", 1000, _HOUR, "Too many new players come from this network.")
NEW_GAMES: Final = Limit("games", 10_000, _HOUR, "This network has dealt too many games.")
NETWORK_ROUNDS: Final = Limit("rounds-ip", 600, _HOUR, "This network has started too many rounds.")
NETWORK_SEARCHES: Final = Limit(
    "search-ip", 3000, _MINUTE, "This network keeps the coach too busy."
)
TRANSFER_ATTEMPTS: Final = Limit("redeem", 100, _HOUR, "Too many transfer links have been tried.")

# For each player.
OWN_GAMES: Final = Limit("own-games", 1000, _HOUR, "You have dealt a lot of games.")
SEARCHES: Final = Limit("search", 300, _MINUTE, "The coach needs a breather.")
ROUNDS: Final = Limit("rounds", 60, _HOUR, "You have started a lot of rounds.")
RENAMES: Final = Limit("renames", 20, _HOUR, "You have changed your name a lot.")
TRANSFER_LINKS: Final = Limit("transfers", 20, _HOUR, "You have made a lot of transfer links.")
DOWNLOADS: Final = Limit("downloads", 20, _HOUR, "You have downloaded your data a lot.")


def network_of(address: str) -> str:
    """An IPv6 household holds a whole /64, so that counts as one address."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


class CommandBucket:
    """One socket's allowance, which refills steadily."""

    __slots__ = ("_checked_at", "_tokens")

    def __init__(self) -> None:
        self._tokens = float(COMMAND_BURST)
        self._checked_at = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        refill = (now - self._checked_at) * COMMANDS_A_SECOND
        self._tokens, self._checked_at = min(self._tokens + refill, COMMAND_BURST), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
