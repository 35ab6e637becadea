"""Tie the data to the secret key that signed its players' cookies, by the key's fingerprint."""

import hashlib
import logging

from django.conf import settings

from golfsite import folders, site_data
from golfsite.errors import SetupError

logger = logging.getLogger("golfsite.serve")

# Stands for the fingerprint of data from release 1.0 or 1.1, which stored none.
UNKNOWN = "unknown"


def fingerprint(key: str) -> str:
    return hashlib.sha256(f"golf-solitaire secret key {key}".encode()).hexdigest()[:16]


def current() -> str | None:
    """The site's key, or None if it has yet to be made."""
    if not settings.GOLF_STORED_SECRET:
        return str(settings.SECRET_KEY)
    data = settings.GOLF_DATA_DIR
    return folders.stored_secret(data) if (data / folders.SECRET_FILE).exists() else None


def is_held(wanted: str, key: str | None) -> bool:
    """Whether `key`, or a former key, has this fingerprint."""
    return wanted in map(fingerprint, filter(None, [key, *settings.SECRET_KEY_FALLBACKS]))


def require(wanted: str, key: str | None, whose: str) -> None:
    """Refuse to go on with `key`, if the players of `whose` would be strangers."""
    if is_held(wanted, key) or wanted == settings.GOLF_LOST_SECRET_KEY:
        return
    path = settings.GOLF_DATA_DIR / folders.SECRET_FILE
    if not settings.GOLF_STORED_SECRET:
        problem = "GOLF_SECRET_KEY is not the secret key"
    elif key is None:
        problem = f"{path} is missing, and GOLF_SECRET_KEY is not set. One must hold the secret key"
    else:
        problem = f"{path} does not hold the secret key"
    raise SetupError(
        f"{problem} of {whose}, so no player would be recognised. Nothing was changed.\n"
        f"  To go on as before, put that key in GOLF_SECRET_KEY or {path}.\n"
        "  If it was in that file, restore a backup into a spare GOLF_DATA_DIR and copy it back.\n"
        "  To change the key and keep every player, list the old one in GOLF_FORMER_SECRET_KEYS.\n"
        f"  If it is lost for good, set GOLF_LOST_SECRET_KEY={wanted}, and everyone starts anew."
    )


def bind(client: site_data.Client, key: str | None) -> None:
    """Check `key` against the data, make it if it is None, and record its fingerprint."""
    stored = site_data.fact(client, "secret_key")
    if stored:
        require(stored, key, "the games in Redis")
    elif key is None and not settings.SECRET_KEY_FALLBACKS and not site_data.is_empty(client):
        require(UNKNOWN, key, "the games in Redis")
    ours = fingerprint(key or folders.stored_secret(settings.GOLF_DATA_DIR))
    if stored is None:
        # Another machine may be starting at the same moment, with another key.
        if not client.hsetnx(site_data.SITE_KEY, "secret_key", ours):
            bind(client, key)
    elif stored != ours:
        client.hset(site_data.SITE_KEY, "secret_key", ours)
        logger.warning(
            "The secret key has changed. Until a player's next visit, their cookie works only "
            "while GOLF_FORMER_SECRET_KEYS lists the key that signed it."
        )
