"""How long each kind of data is kept, in the site's uptime. See ``game.store.expiry``."""

from datetime import timedelta
from typing import Final

# From the last visit or change.
PLAYER: Final = timedelta(days=400)
PLAYER_WITH_LOGIN: Final = timedelta(days=5 * 365 + 2)
# Only a visit renews a login, and a player can change after their last visit.
LOGIN: Final = PLAYER_WITH_LOGIN + timedelta(days=30)
NEW_PLAYER: Final = timedelta(days=2)
# An untouched deal, a replaced game or a practice copy.
IDLE_GAME: Final = timedelta(days=2)
DAILY_GAME: Final = timedelta(days=7)
DAILY_DEAL: Final = timedelta(days=400)
LEADERBOARD: Final = timedelta(days=35)
ROUND: Final = timedelta(days=30)
ROUND_MARKER: Final = timedelta(days=400)

# Nobody would miss these, so Redis expires them by its own clock.
READY_DEALS: Final = timedelta(days=30)
WORKER: Final = timedelta(days=30)
TRANSFER: Final = timedelta(minutes=10)
