"""Real Redis servers on loopback, for tests that need their own."""

import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self

import redis

from golfsite.embedded.binary import find_server
from golfsite.embedded.process import start_child, stop_child
from golfsite.external.nodes import connect
from tests.support.waiting import free_port, wait_until

SLOTS = 16384


class RedisServer:
    """A Redis to stop, kill, stall and restart: `with RedisServer(maxmemory="2mb") as server`.

    Options are Redis's own, with underscores for hyphens. Data survives a restart.
    """

    def __init__(self, **options: str) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="golf-redis-"))
        self.port = free_port()
        password = f":{options['requirepass']}@" if "requirepass" in options else ""
        self.url = f"redis://{password}127.0.0.1:{self.port}/0"
        self.options = {"bind": "127.0.0.1", "port": str(self.port), "dir": str(self.folder)}
        self.options |= {"save": "", "appendonly": "yes", "appendfsync": "always", **options}
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> Self:
        command: list[str | Path] = [find_server()]
        for name, value in self.options.items():
            command += [f"--{name.replace('_', '-')}", value]
        self.process = start_child(command, self.folder / "log")
        wait_until(self._answers, "Redis to start")
        return self

    def _answers(self) -> bool:
        if self.process is None or self.process.poll() is not None:
            raise RuntimeError((self.folder / "log").read_text())
        try:
            return bool(self.command("PING"))
        except redis.RedisError:
            return False

    def command(self, *words: str | int) -> Any:
        with connect(self.url) as client:
            return client.execute_command(*words)

    def _signal(self, number: int) -> None:
        if self.process:
            self.process.send_signal(number)

    def stall(self) -> None:
        """Freeze it: connections stay open and nothing is answered."""
        self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        self._signal(signal.SIGCONT)

    def kill(self) -> None:
        self._signal(signal.SIGKILL)
        self.stop()

    def stop(self) -> None:
        self.resume()
        if self.process:
            stop_child(self.process)
            self.process = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)


class RedisCluster:
    """Three primaries that share the slots: `with RedisCluster() as cluster`."""

    def __init__(self) -> None:
        self.nodes = [
            RedisServer(cluster_enabled="yes", cluster_port=str(free_port())) for _ in range(3)
        ]
        self.url = self.nodes[0].url

    def __enter__(self) -> Self:
        first, count = self.nodes[0], len(self.nodes)
        for index, node in enumerate(self.nodes):
            node.start()
            low, high = index * SLOTS // count, (index + 1) * SLOTS // count - 1
            node.command("CLUSTER", "ADDSLOTSRANGE", low, high)
            node.command("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
        for node in self.nodes[1:]:
            node.command("CLUSTER", "MEET", "127.0.0.1", first.port, first.options["cluster_port"])
        wait_until(self.is_healthy, "the cluster to form")
        return self

    def is_healthy(self) -> bool:
        return all("cluster_state:ok" in str(n.command("CLUSTER", "INFO")) for n in self.nodes)

    def __exit__(self, *_: object) -> None:
        for node in self.nodes:
            node.__exit__()
