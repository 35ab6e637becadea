"""A solver: reads pickled jobs from its parent, and writes back their results.

Its arguments are two sockets, for short searches and for long ones. Once the solver has loaded, it
forks a second process for the long ones, so that both share the memory of the compiled code.
"""

import gc
import os
import pickle
import queue
import socket
import sys
import threading
import traceback
import warnings
from typing import Any, Final, NoReturn

from game.analysis.wire import HEADER, frame

# Moves come first, then short searches. A busy machine must not starve either kind altogether.
_SHORT_NICENESS: Final = 10
_LONG_NICENESS: Final = 12


def main() -> None:
    short, long = (socket.socket(fileno=int(descriptor)) for descriptor in sys.argv[1:])
    # A group, not a session: Linux shares the CPU equally among sessions, whatever their niceness.
    os.setpgrp()
    os.nice(_SHORT_NICENESS)
    jobs = _jobs_from(short)

    from game.solver.warmup import warm_up

    warm_up()
    # The collector would write to every object, and so copy the shared pages.
    gc.freeze()
    # The only other thread is blocked on a socket, and holds no lock.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        is_parent = os.fork() != 0
    if is_parent:
        long.close()
        _serve(jobs, short)
    short.close()
    os.nice(_LONG_NICENESS - _SHORT_NICENESS)
    _serve(_jobs_from(long), long)


def _serve(jobs: queue.SimpleQueue[bytes], link: socket.socket) -> NoReturn:
    outcome: tuple[bool, Any] = True, "ready"
    while True:
        try:
            link.sendall(frame(outcome))
        except ConnectionError:
            # The parent has just ended, and the reading thread has yet to notice.
            os._exit(0)
        job, argument = pickle.loads(jobs.get())
        try:
            outcome = True, job(argument)
        except Exception:
            outcome = False, traceback.format_exc()


def _jobs_from(link: socket.socket) -> queue.SimpleQueue[bytes]:
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def read() -> None:
        try:
            while header := link.recv(HEADER.size, socket.MSG_WAITALL):
                jobs.put(link.recv(HEADER.unpack(header)[0], socket.MSG_WAITALL))
        finally:
            # The socket closes however the parent ends, and this must not wait for a compile.
            os._exit(0)

    threading.Thread(target=read, daemon=True).start()
    return jobs


if __name__ == "__main__":
    main()
