"""A solver process: reads pickled jobs from its parent, and writes back their results."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from typing import Any, BinaryIO

from game.analysis.wire import HEADER, frame


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # Moves come first, but a busy machine must not starve hints altogether.
        os.nice(10)
    # A stray print must not end up among the results.
    results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_jobs, args=(sys.stdin.buffer, jobs), daemon=True).start()

    from game.solver.warmup import warm_up

    warm_up()
    outcome: tuple[bool, Any] = True, "ready"
    while True:
        results.write(frame(outcome))
        results.flush()
        job, argument = pickle.loads(jobs.get())
        try:
            outcome = True, job(argument)
        except Exception:
            outcome = False, traceback.format_exc()


def _read_jobs(source: BinaryIO, jobs: queue.SimpleQueue[bytes]) -> None:
    while len(header := source.read(HEADER.size)) == HEADER.size:
        jobs.put(source.read(*HEADER.unpack(header)))
    # The pipe closes however the parent ends, and this must not wait for a compile to finish.
    os._exit(0)


if __name__ == "__main__":
    main()
