import asyncio
import operator
import os

import psutil
import pytest

from game.analysis import pool
from game.analysis.client import Progress
from game.analysis.pool import Priority, SolverPool
from game.engine.messages import Message
from game.engine.rules import Rules
from game.features.rounds import holes, joining
from game.model.errors import InternalError, RateLimitedError, UnavailableError
from tests.support.in_process import Versioned, deal, move, new_caller, solver_of


@pytest.fixture
def stalled(services):
    """A pool with no process, so that its queue only fills."""
    services.solver = SolverPool(processes=0)
    return services.solver


async def test_a_full_queue_refuses_while_moves_go_on(stalled, caller):
    waiting = [asyncio.create_task(stalled.run(abs, 1, 0)) for _ in range(pool.QUEUE_LENGTH)]
    await asyncio.sleep(0)

    with pytest.raises(RateLimitedError, match="coach_busy"):
        await stalled.run(abs, 1, 0)
    assert (await move(caller, await deal(caller), "draw")).moves == 1
    for task in waiting:
        task.cancel()


async def test_holes_handed_in_and_left_cannot_fill_the_queue(stalled, caller, monkeypatch):
    monkeypatch.setattr(pool, "QUEUE_LENGTH", 17)
    code = await joining.start(caller, "start", Rules.CLASSIC, 18)
    for _ in range(18):
        game = await holes.tee(caller, code)
        await holes.hand_in(caller, Versioned(game.id, game.version))

    with pytest.raises(TimeoutError):
        await asyncio.wait_for(stalled.run(abs, 1, Priority.QUICK), 0.01)


async def test_a_search_that_raises_is_internal_and_the_process_goes_on(solver_pool, caplog):
    with pytest.raises(InternalError):
        await solver_pool.run(abs, "text", Priority.QUICK)

    assert "TypeError" in caplog.text
    assert await solver_pool.run(abs, -1, Priority.QUICK) == 1


async def test_a_hint_does_not_wait_for_long_searches(solver_pool):
    long_process = psutil.Process(await solver_pool.run(operator.call, os.getpid, Priority.LONG))
    long_process.suspend()
    try:
        long = asyncio.create_task(solver_pool.run(abs, -2, Priority.LONG))
        assert await solver_pool.run(abs, -1, Priority.HINT) == 1
        assert not long.done()
    finally:
        long_process.resume()
    assert await long == 2


async def test_a_hint_goes_ahead_of_all_other_work_from_its_address(services):
    thinking, answered = Progress(Message("thinking")), []

    async def ask(priority):
        await solver_of(new_caller(services)).search(abs, 1, thinking, priority)
        answered.append(priority)

    await asyncio.gather(*(ask(Priority.QUICK) for _ in range(40)), ask(Priority.HINT))

    assert answered.index(Priority.HINT) <= 1


async def test_both_processes_are_replaced_when_the_second_dies(solver_pool):
    before = [await solver_pool.run(operator.call, os.getpid, each) for each in Priority]

    with pytest.raises(UnavailableError):
        await solver_pool.run(os._exit, 1, Priority.LONG)

    after = [await solver_pool.run(operator.call, os.getpid, each) for each in Priority]
    assert len({*before, *after}) == 4


async def test_the_solver_is_niced_within_its_workers_session(solver_pool):
    """Linux weighs niceness only among the processes of one session."""
    for priority in (Priority.HINT, Priority.LONG):
        assert await solver_pool.run(os.getsid, 0, priority) == os.getsid(0)
        assert await solver_pool.run(os.nice, 0, priority) > os.nice(0)
