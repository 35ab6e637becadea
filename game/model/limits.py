"""How much one socket, player or address may ask for. docs/protocol.md gives the reasoning."""

import ipaddress
from dataclasses import dataclass
from datetime import timedelta
from typing import Final, Literal

from game.engine.messages import Message

COMMANDS_A_SECOND: Final = 30
COMMAND_BURST: Final = 600
SOCKETS_A_PLAYER: Final = 24
SEARCHES_AT_ONCE_A_PLAYER: Final = 4
SEARCHES_AT_ONCE_A_NETWORK: Final = 300
GAMES_A_SYNC: Final = 50
PASSKEYS_A_PLAYER: Final = 10
# The largest download, even after an editor has indented it.
IMPORT_BYTES: Final = 256 * 2**20
DEVICES_WITH_RECEIPTS: Final = 16

MINUTE: Final = timedelta(minutes=1)
HOUR: Final = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Limit:
    """An allowance that all processes share."""

    name: str
    per: Literal["player", "network"]
    allowance: int
    window: timedelta
    complaint: Message


NEW_PLAYERS: Final = Limit("players", "network", 1000, HOUR, Message("network_new_players"))
GAMES: Final = (
    Limit("own-games", "player", 1000, HOUR, Message("many_games")),
    Limit("games", "network", 10_000, HOUR, Message("network_games")),
)
SEARCHES: Final = (
    Limit("search", "player", 300, MINUTE, Message("many_searches")),
    Limit("search-ip", "network", 3000, MINUTE, Message("network_searches")),
)
SYNCED_STEPS: Final = (
    Limit("steps", "player", 200_000, HOUR, Message("many_synced_steps")),
    Limit("steps-ip", "network", 1_000_000, HOUR, Message("many_synced_steps")),
)
RENAMES: Final = Limit("renames", "player", 20, HOUR, Message("many_renames"))
DOWNLOADS: Final = Limit("downloads", "player", 20, HOUR, Message("many_downloads"))
TRANSFER_LINKS: Final = Limit("transfers", "player", 20, HOUR, Message("many_transfer_links"))
TRANSFER_ATTEMPTS: Final = Limit("redeem", "network", 100, HOUR, Message("many_transfer_attempts"))
IMPORTS: Final = (
    Limit("imports", "player", 20, HOUR, Message("many_imports")),
    Limit("imports-ip", "network", 200, HOUR, Message("many_imports")),
)
NEW_LOGINS: Final = Limit("logins", "player", 20, HOUR, Message("many_logins"))
WRONG_KEYS: Final = Limit("keys", "network", 100, HOUR, Message("many_wrong_keys"))
MERGES: Final = Limit("merges", "network", 300, HOUR, Message("many_merges"))
SIGN_OUTS: Final = Limit("sign-outs", "player", 20, HOUR, Message("many_sign_outs"))


def network_of(address: str) -> str:
    """An IPv6 household holds a whole /64, so that counts as one address."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
