import socket
import subprocess
import sys

from tests.support.client import PATIENCE_SECONDS
from tests.support.site import ROOT


def test_a_solver_that_cannot_answer_its_worker_ends_quietly():
    (own_short, short), (own_long, long) = socket.socketpair(), socket.socketpair()
    with own_short, short, own_long, long:
        own_short.shutdown(socket.SHUT_RD)
        own_long.shutdown(socket.SHUT_RD)
        descriptors = short.fileno(), long.fileno()

        ended = subprocess.run(
            [sys.executable, "-m", "game.analysis.process", *map(str, descriptors)],
            pass_fds=descriptors,
            cwd=ROOT,
            capture_output=True,
            timeout=PATIENCE_SECONDS,
            check=False,
        )

    assert (ended.returncode, ended.stderr) == (0, b"")
