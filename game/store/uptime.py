"""The site's uptime, which all processes count together from their monotonic clocks."""

import asyncio
import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Final

from game.model import days
from game.model.site_time import JUMP_MS, SiteTime
from game.runtime.clock import Clock
from game.store import codec, expiry, keys
from game.store.client import RedisClient
from game.store.commit import Address, compare_and_set

log = logging.getLogger(__name__)

_STORE_EVERY_MS: Final = 60_000
# A site that was off for a night or a weekend is not worth a line in the log.
_ORDINARY_BREAK_MS: Final = 3 * days.DAY_MS


def monotonic_clock() -> int:
    return time.monotonic_ns() // 1_000_000


class Uptime:
    def __init__(self, redis: RedisClient, clock: Clock) -> None:
        self._redis = redis
        self._clock = clock
        self.monotonic: Clock = monotonic_clock
        self._lock = asyncio.Lock()
        # As last read, and this process's two clocks at that moment.
        self._stored: SiteTime | None = None
        self._read_at_ms = self._clock_then_ms = 0

    async def now_ms(self) -> int:
        """It needs Redis only the first time."""
        stored = self._stored or await self.site_time()
        return stored.uptime_ms + self.monotonic() - self._read_at_ms

    async def due_ms(self, lifetime: timedelta) -> int:
        """When something that is used now is due for removal. See ``expiry``."""
        return expiry.due_ms(await self.now_ms(), lifetime)

    async def site_time(self) -> SiteTime:
        """Up to date with any jump of the clock. Never edit it."""
        async with self._lock:
            ran_ms = self.monotonic() - self._read_at_ms
            has_jumped = abs(self._clock() - self._clock_then_ms - ran_ms) >= JUMP_MS
            if self._stored and ran_ms < _STORE_EVERY_MS and not has_jumped:
                return self._stored
            return await self._store(lambda _: None)

    async def sweep_if_due(self) -> None:
        """Once in each day of uptime, in one process."""
        stored, is_ours = await self.site_time(), False

        def claim(site: SiteTime) -> None:
            nonlocal is_ours
            if is_ours := site.next_sweep_ms <= site.uptime_ms:
                # If this process dies, another sweeps then.
                site.next_sweep_ms = site.uptime_ms + days.HOUR_MS

        def finish(site: SiteTime) -> None:
            site.next_sweep_ms = site.uptime_ms + days.DAY_MS

        if stored.next_sweep_ms <= stored.uptime_ms:
            async with self._lock:
                stored = await self._store(claim)
        if is_ours:
            await expiry.sweep(self._redis, stored.uptime_ms)
            async with self._lock:
                await self._store(finish)

    async def _store(self, edit: Callable[[SiteTime], None]) -> SiteTime:
        address = Address(keys.UPTIME)
        raw = await self._redis.call("GET", address.key) or b""
        while True:
            now_ms, clock_ms, earlier = self.monotonic(), self._clock(), self._stored
            # A damaged count starts again from 0, which only keeps everything for longer.
            site = codec.decode_or_skip(SiteTime, raw, address.key) or SiteTime(clock_ms=clock_ms)
            # If another process has counted since the last reading, this one must not count too.
            is_uncounted = earlier is not None and earlier.uptime_ms == site.uptime_ms
            jump_ms = site.advance(now_ms - self._read_at_ms if is_uncounted else 0, clock_ms)
            edit(site)
            changed = codec.encode(site)
            write = [("SET", address.key, changed)]
            conflict = changed != raw and await compare_and_set(self._redis, {address: raw}, write)
            if not conflict:
                break
            raw = conflict[address]
        self._stored, self._read_at_ms, self._clock_then_ms = site, now_ms, clock_ms
        if jump_ms and (earlier or not 0 < jump_ms < _ORDINARY_BREAK_MS):
            _log_jump(jump_ms, clock_ms, is_starting=earlier is None)
        return site


def _log_jump(jump_ms: int, clock_ms: int, *, is_starting: bool) -> None:
    log.warning(
        "The clock has jumped %s by %s%s, to %s. If that is wrong, set it right: no game or "
        "player is removed because of it.",
        "forward" if jump_ms > 0 else "back",
        timedelta(seconds=abs(jump_ms) // 1000),
        " since the site last ran" if is_starting else "",
        datetime.fromtimestamp(clock_ms // 1000, UTC),
    )
