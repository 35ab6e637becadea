"""Collect garbage in short pauses, since a pause stalls every player of the process."""

import asyncio
import gc
import itertools
import sys

STEP_SECONDS = 0.05
STEPS_BETWEEN_CHECKS = 20
GROWTH_BEFORE_FULL_COLLECTION = 1.5
NEVER = 2**30


async def collect_in_small_steps() -> None:
    """Runs until cancelled.

    Python collects when allocations outnumber frees. A move frees as much as it allocates, so the
    young generations would grow for seconds, and then take tens of milliseconds to collect. A full
    collection visits every open socket, so it runs only once memory has grown by half.
    """
    gc.freeze()
    gc.set_threshold(2000, 5, NEVER)
    gc.enable()
    blocks = sys.getallocatedblocks()
    for step in itertools.count():
        await asyncio.sleep(STEP_SECONDS)
        gc.collect(1)
        if step % STEPS_BETWEEN_CHECKS == 0:
            blocks = min(blocks, now := sys.getallocatedblocks())
            if now > blocks * GROWTH_BEFORE_FULL_COLLECTION:
                gc.collect()
                blocks = sys.getallocatedblocks()
