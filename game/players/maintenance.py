"""What each process does for stored data, whether or not anyone visits."""

import asyncio
from contextlib import suppress
from typing import Final

from game.model.errors import RefusalError
from game.players import erasing, merging
from game.players.services import Services

_PAUSE_SECONDS: Final = 3


async def count_uptime(services: Services) -> None:
    with suppress(RefusalError):
        await services.uptime.site_time()
        await asyncio.sleep(_PAUSE_SECONDS)


async def finish_erasures(services: Services) -> None:
    with suppress(RefusalError):
        await erasing.finish_interrupted(services, _PAUSE_SECONDS)


async def finish_merges(services: Services) -> None:
    with suppress(RefusalError):
        await merging.finish_interrupted(services, _PAUSE_SECONDS)


async def sweep(services: Services) -> None:
    with suppress(RefusalError):
        await services.uptime.sweep_if_due()
        await asyncio.sleep(_PAUSE_SECONDS)


# Each is started again whenever it ends.
TASKS: Final = (count_uptime, finish_erasures, finish_merges, sweep)
