"""The ids of players and games, and the codes in links."""

import base64
import hashlib
import re
import secrets
from typing import Final

from django.utils.crypto import salted_hmac

_ID: Final = re.compile(r"[A-Za-z0-9_-]{1,64}")


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_player_id() -> str:
    return secrets.token_hex(16)


def game_id(player: str, *origin: object) -> str:
    """The same for the same origin, so that a repeated command finds what the first one made."""
    return _encoded(hashlib.sha256(_joined(player, *origin).encode()).digest())


def owner_tag(player: str) -> str:
    """Tells a browser whose data it holds, without giving scripts the player's id."""
    return game_id(player, "owner")


def secret_code(salt: str, *origin: object) -> str:
    """Like a game's id, but nobody can work it out: knowing it is what lets a friend in."""
    return _encoded(salted_hmac(salt, _joined(*origin), algorithm="sha256").digest())


def _joined(*parts: object) -> str:
    return " ".join(map(str, parts))


def _encoded(digest: bytes) -> str:
    # Letters and digits only: chat apps cut a link short at some other characters.
    return base64.b64encode(digest, b"Gg").decode()[:16]
