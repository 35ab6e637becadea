"""The anonymous session, which holds the player's id and a format number."""

from django.contrib.sessions.backends.base import SessionBase

from game.players.ids import is_id, new_player_id

_FORMAT = 1


def player_in(session: SessionBase) -> str | None:
    player = session.get("player")
    return player if isinstance(player, str) and is_id(player) else None


def remember(session: SessionBase, player: str | None = None) -> str:
    """Set or renew the cookie: for this player, or else its own, or else a new one."""
    player = player or player_in(session) or new_player_id()
    session.update({"format": _FORMAT, "player": player})
    return player
