"""The count of running time, and what it makes of a system clock that jumps."""

from datetime import timedelta

import pytest

from game.model.days import DAY_MS, HOUR_MS
from game.store import keys
from game.store.uptime import Uptime


@pytest.fixture
async def machine(services, clock):
    """`machine.run(ms)` lets real time pass, and `machine.worker()` starts a process."""

    class Machine:
        monotonic_ms = 0

        def run(self, milliseconds):
            self.monotonic_ms += milliseconds
            clock.advance(timedelta(milliseconds=milliseconds))

        def worker(self):
            uptime = Uptime(services.redis, clock)
            uptime.monotonic = lambda: self.monotonic_ms
            return uptime

    await services.redis.call("DEL", keys.UPTIME)
    yield Machine()
    await services.redis.call("DEL", keys.UPTIME)


async def test_several_workers_count_each_minute_once(machine, caplog):
    workers = [machine.worker() for _ in range(3)]
    for turn in range(181):
        await workers[turn % 3].site_time()
        machine.run(20_000)

    assert (await machine.worker().site_time()).uptime_ms == HOUR_MS
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("days_off", "logged"), [(1, ""), (730, "forward by 730 days"), (-20_000, "back by 20000 days")]
)
async def test_time_switched_off_is_not_counted(machine, clock, caplog, days_off, logged):
    await machine.worker().site_time()
    clock.advance(timedelta(days=days_off))

    assert await machine.worker().now_ms() == 0
    assert logged in caplog.text
    assert bool(caplog.text) == bool(logged)


async def test_what_a_fast_clock_made_final_is_known_to_be_premature(machine, clock, caplog):
    worker, start_ms = machine.worker(), clock()
    await worker.site_time()
    clock.advance(timedelta(days=31))
    epoch = (await worker.site_time()).epoch
    machine.run(HOUR_MS)
    clock.advance(timedelta(days=-31))
    await worker.site_time()
    machine.run(40 * DAY_MS)

    site = await worker.site_time()

    assert site.was_premature(start_ms + DAY_MS, epoch)
    assert not site.was_premature(start_ms - DAY_MS, epoch)
    assert not site.was_premature(start_ms + DAY_MS, site.epoch)
    assert caplog.text.count("The clock has jumped") == 2


async def test_a_clock_in_1970_makes_nothing_premature(machine, clock):
    worker, start_ms = machine.worker(), clock()
    await worker.site_time()
    for days in (2, -22_000, 22_000, -22_000, 22_000):
        clock.advance(timedelta(days=days))
        site = await worker.site_time()

    assert not site.was_premature(start_ms, epoch=0)


async def test_a_damaged_count_starts_again(machine, services):
    await services.redis.call("SET", keys.UPTIME, "{")

    assert await machine.worker().now_ms() == 0
