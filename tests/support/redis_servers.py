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
PRIMARIES = 3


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
        self.options |= {"save": "", "appendonly": "yes", "appendfsync": "always"}
        self.options |= {"repl_diskless_sync_delay": "0", **options}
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

    @property
    def is_primary(self) -> bool:
        return bool(self.command("ROLE")[0] == b"master")

    @property
    def has_replica(self) -> bool:
        return self.is_primary and bool(self.command("ROLE")[2])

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
    """Three primaries that share the slots: `with RedisCluster() as cluster`.

    With `replicas=True` each has a replica, which takes over after `node_timeout_ms` of silence.
    """

    def __init__(self, *, replicas: bool = False, node_timeout_ms: int = 15_000) -> None:
        self.nodes = [
            RedisServer(
                cluster_enabled="yes",
                cluster_port=str(free_port()),
                cluster_node_timeout=str(node_timeout_ms),
            )
            for _ in range(PRIMARIES * (2 if replicas else 1))
        ]
        self.url = self.nodes[0].url

    def __enter__(self) -> Self:
        first, primaries, replicas = self.nodes[0], self.nodes[:PRIMARIES], self.nodes[PRIMARIES:]
        for index, node in enumerate(self.nodes):
            node.start().command("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
        for index, node in enumerate(primaries):
            low, high = index * SLOTS // PRIMARIES, (index + 1) * SLOTS // PRIMARIES - 1
            node.command("CLUSTER", "ADDSLOTSRANGE", low, high)
        for node in self.nodes[1:]:
            node.command("CLUSTER", "MEET", "127.0.0.1", first.port, first.options["cluster_port"])
        wait_until(self.is_healthy, "the cluster to form")
        for replica, primary in zip(replicas, primaries, strict=False):
            replica.command("CLUSTER", "REPLICATE", primary.command("CLUSTER", "MYID"))
        if replicas:
            wait_until(self.can_fail_over, "the replicas to catch up")
        return self

    def is_healthy(self) -> bool:
        return all("cluster_state:ok" in str(n.command("CLUSTER", "INFO")) for n in self.nodes)

    def can_fail_over(self) -> bool:
        """Every primary has its replica, and every node knows it."""
        maps = [node.command("CLUSTER", "SLOTS") for node in self.nodes]
        is_known = all(len(members) == 2 for slots in maps for _, _, *members in slots)
        replicated = sum(node.has_replica for node in self.nodes)
        return is_known and replicated == PRIMARIES and self.is_healthy()

    def __exit__(self, *_: object) -> None:
        for node in self.nodes:
            node.__exit__()
