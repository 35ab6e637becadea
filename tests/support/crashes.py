"""Work that is cut short, as by a crash of its process."""

import itertools
from unittest import mock

from game.model.errors import UnavailableError


async def crashes(work, services, *, after_steps, is_step=lambda _command: True):
    """Await `work` while Redis refuses every step after the first few. True if it failed."""
    call, steps = services.redis.call, itertools.count(1)

    async def call_until_the_crash(*command):
        if is_step(command) and next(steps) > after_steps:
            raise UnavailableError("redis_unavailable")
        return await call(*command)

    with mock.patch.object(services.redis, "call", call_until_the_crash):
        try:
            await work
        except UnavailableError:
            return True
    return False
