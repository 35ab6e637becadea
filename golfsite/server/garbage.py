"""Collect garbage in short pauses, since a pause stalls every player of the process."""

import asyncio
import gc
import itertools
import sys

SWEEP_SECONDS = 0.05
SWEEPS_BETWEEN_CHECKS = 20
GROWTH_BEFORE_FULL_COLLECTION = 1.5
NEVER = 2**30


async def collect_in_small_steps() -> None:
    """Runs until cancelled.

    Python collects when objects grow in number. Moves replace objects one for one, so the young
    ones would pile up for seconds and then take tens of milliseconds at once. A full collection
    walks every open socket, so it waits until memory has really grown.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(2000, 5, NEVER)
    blocks = sys.getallocatedblocks()
    for sweep in itertools.count():
        await asyncio.sleep(SWEEP_SECONDS)
        gc.collect(1)
        if sweep % SWEEPS_BETWEEN_CHECKS == 0:
            blocks = min(blocks, now := sys.getallocatedblocks())
            if now > blocks * GROWTH_BEFORE_FULL_COLLECTION:
                gc.collect()
                blocks = sys.getallocatedblocks()
