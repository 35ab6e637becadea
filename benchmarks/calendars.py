"""What a year of a player's calendar takes in Redis, after every day of it has been played."""

# The test helpers have no annotations.
# mypy: allow-untyped-calls

import asyncio
import random
from datetime import UTC, datetime, timedelta
from typing import Final

from game.analysis.pool import SolverPool
from game.engine.rules import DAILY_RULES
from game.features.daily import calendar
from game.features.daily.listener import DailyListener
from game.players.services import Services
from game.store import keys
from game.store.client import RedisClient
from tests.features.daily.playing import Regular
from tests.support.in_process import Clock, new_caller
from tests.support.redis_servers import RedisServer

DAYS: Final = 365
HABITS: Final = {"lost": ("lose",), "cleared": ("win",), "lost, then cleared": ("lose", "win")}


async def bytes_a_day(redis: RedisClient, dailies: int, finishes: tuple[str, ...]) -> float:
    clock = Clock(datetime(2031, 1, 1, 12, tzinfo=UTC))
    services = Services(
        clock=clock,
        random=random.Random(1),
        redis=redis,
        solver=SolverPool(processes=1),
        listeners=[DailyListener()],
        rate_limits=False,
    )
    player = Regular(new_caller(services))
    for _ in range(DAYS):
        for rules in DAILY_RULES[:dailies]:
            await player.open("Europe/Paris", rules=rules)
            for finish in finishes:
                await getattr(player, finish)()
        player.caller.store.trim_cache(None)
        clock.advance(timedelta(days=1))
    if len(await player.entries()) != DAYS * dailies:
        raise SystemExit("The calendar has lost a day.")
    own_keys = (keys.of_player(player.id, part) for part in calendar.PLAYER_PARTS)
    sizes = [await redis.call("MEMORY", "USAGE", key, "SAMPLES", 0) or 0 for key in own_keys]
    return float(sum(sizes) / DAYS)


async def main() -> None:
    with RedisServer(appendonly="no") as server:
        redis = RedisClient([server.url])
        print(f"Bytes a day over {DAYS} days   One daily   Both")
        for habit, finishes in HABITS.items():
            one, both = [await bytes_a_day(redis, dailies, finishes) for dailies in (1, 2)]
            print(f"  {habit:<26}{one:>10.1f}{both:>7.1f}", flush=True)
        await redis.close()


if __name__ == "__main__":
    asyncio.run(main())
