"""Run a server that cannot outlive the process that started it."""

import contextlib
import subprocess
from collections.abc import Sequence
from pathlib import Path

# Beside the server, a shell waits on a pipe from its parent. However the parent ends, the pipe
# closes, and the shell kills its own process group, which holds nothing but the server. Every write
# that Redis has confirmed is on disk by then, so there is nothing to wait for.
_KILL_WITH_PARENT = 'exec 3<&0; (read -r _ <&3; kill -KILL 0) & exec "$@" 3<&- </dev/null'
STOP_SECONDS = 10


def start_child(
    command: Sequence[str | Path], log: Path, pass_fds: Sequence[int] = ()
) -> subprocess.Popen[bytes]:
    with log.open("ab") as output:
        return subprocess.Popen(
            ["/bin/sh", "-c", _KILL_WITH_PARENT, "golf-child", *command],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            pass_fds=pass_fds,
            start_new_session=True,
        )


def stop_child(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(STOP_SECONDS)
    process.kill()
    process.wait()
    if process.stdin:
        process.stdin.close()
