"""One HyperLogLog a UTC day, of the players who moved. It holds no ids, and at most 12 KB."""

from contextlib import suppress
from datetime import date, timedelta
from typing import Final

from game.model import days
from game.model.errors import RefusalError
from game.model.game import Game
from game.players.caller import Caller
from game.players.listener import Listener
from game.players.services import Services
from game.store import expiry
from game.store.commit import compare_and_set

LIFETIME: Final = timedelta(days=8)
_MOST_REMEMBERED: Final = 20_000


def keys_of_last(day_count: int, today: date) -> list[str]:
    """PFCOUNT of these is the number of different players. They share a cluster slot."""
    return [f"golf:{{activity}}:{today - timedelta(days=n)}" for n in range(day_count)]


class ActivityListener(Listener):
    async def move_stored(self, caller: Caller, game: Game) -> None:
        await caller.services.get(_Counter).count(caller.player_id)


class _Counter:
    """Remembers whom this process has counted, so that their later moves cost no command."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._counted: set[tuple[date, str]] = set()

    async def count(self, player_id: str) -> None:
        services = self._services
        today = days.day_of(services.now_ms())
        if (today, player_id) in self._counted:
            return
        if len(self._counted) >= _MOST_REMEMBERED:
            self._counted.clear()
        self._counted.add((today, player_id))
        (key,) = keys_of_last(1, today)
        # The move is stored already, and must be confirmed whether or not it is counted.
        with suppress(RefusalError):
            schedule = expiry.schedule(await services.uptime.due_ms(LIFETIME), key)
            await compare_and_set(services.redis, {}, [("PFADD", key, player_id), schedule])
