"""Run groups of players against a site while killing its processes, then audit it."""

import asyncio
import contextlib
import itertools
import random
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

import psutil

from benchmarks.faults.audit import Audit
from benchmarks.faults.player import Player
from tests.support.redis_servers import PRIMARIES, RedisCluster
from tests.support.site import Site
from tests.support.waiting import wait_until

# The day must not turn part-way.
NOON = datetime(2030, 6, 12, 12, tzinfo=UTC)
WORKERS = 2
GROUP_SIZE = 3
SECONDS_BETWEEN_REPORTS = 20
# Each kind comes round in turn, in a seeded order.
VICTIMS = ("worker", "Redis", "whole site", "worker", "Redis")
CLUSTER_VICTIMS = ("primary", "primary, paused")


class FaultRun:
    victims: Sequence[str] = VICTIMS

    def __init__(self, site: Site, seed: int, moves: int, kills: int) -> None:
        self.site, self.seed, self.moves, self.kills = site, seed, moves, kills
        self.tally: Counter[str] = Counter()
        self.players: list[Player] = []
        self._group_numbers = itertools.count()
        self._killing = True

    async def play(self, groups_at_once: int) -> None:
        reports = asyncio.create_task(self._report_progress())
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._kill_now_and_then())
            for _ in range(groups_at_once):
                tasks.create_task(self._play_groups())
        reports.cancel()

    def save_evidence(self) -> Path:
        """The site's log and data folder, and each player's cookie for opening their games."""
        folder = Path(tempfile.mkdtemp(prefix="golf-faults-"))
        self.site.kill()
        (folder / "log").write_text(self.site.log)
        cookies = (f"{player.seed}\t{player.client.cookie}\n" for player in self.players)
        (folder / "players").write_text("".join(cookies))
        shutil.move(self.site.data_dir, folder / "data")
        return folder

    async def _report_progress(self) -> None:
        for seconds in itertools.count(SECONDS_BETWEEN_REPORTS, SECONDS_BETWEEN_REPORTS):
            await asyncio.sleep(SECONDS_BETWEEN_REPORTS)
            kills = sum(self.tally[f"kills: {victim}"] for victim in set(self.victims))
            print(
                f"{seconds:>5} s: {self.tally['moves']:,} moves, {kills} kills,"
                f" {self.site.log.count('Traceback')} tracebacks",
                flush=True,
            )

    async def _play_groups(self) -> None:
        while self._killing or self.tally["moves"] < self.moves:
            name = f"{self.seed} {next(self._group_numbers)}"
            group = [Player(self.site.url, f"{name} {n}", self.tally) for n in range(GROUP_SIZE)]
            self.players += group
            self.tally["players"] += GROUP_SIZE
            for player in group:
                await player.client.arrive()
            codes = await group[0].start_round(GROUP_SIZE), await group[1].start_club()
            await asyncio.gather(*(player.visit(*codes) for player in group))
            downloads = [await player.download() for player in group]
            await asyncio.gather(
                *(p.import_and_leave(downloads[n], downloads[n - 1]) for n, p in enumerate(group))
            )

    async def _kill_now_and_then(self) -> None:
        generator = random.Random(self.seed)
        victims = list(itertools.islice(itertools.cycle(self.victims), self.kills))
        generator.shuffle(victims)
        for victim in victims:
            # By moves and not by time, so that each kill lands in the thick of play.
            due = self.tally["moves"] + generator.uniform(0.5, 1.2) * self.moves / self.kills
            while self.tally["moves"] < due or not await self._kill(victim, generator):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            self.tally[f"kills: {victim}"] += 1
        self._killing = False

    async def _kill(self, victim: str, generator: random.Random) -> bool:
        if victim == "whole site":
            await asyncio.to_thread(self.site.kill)
            await asyncio.to_thread(self.site.start)
            return True
        candidates = self.site.workers() if victim == "worker" else [self.site.redis_process()]
        with contextlib.suppress(psutil.NoSuchProcess):
            if running := list(filter(None, candidates)):
                running[int(generator.random() * len(running))].kill()
                return True
        return False


class FailoverRun(FaultRun):
    """Kills or freezes a cluster's primaries, and brings each back once its replica has its job."""

    victims = CLUSTER_VICTIMS

    def __init__(
        self, cluster: RedisCluster, site: Site, seed: int, moves: int, kills: int
    ) -> None:
        super().__init__(site, seed, moves, kills)
        self.cluster = cluster

    async def _kill(self, victim: str, generator: random.Random) -> bool:
        await asyncio.to_thread(self._fail_over, victim, generator)
        return True

    def _fail_over(self, victim: str, generator: random.Random) -> None:
        node = generator.choice([each for each in self.cluster.nodes if each.is_primary])
        others = [each for each in self.cluster.nodes if each is not node]
        started = time.monotonic()
        (node.kill if victim == "primary" else node.stall)()
        wait_until(
            lambda: sum(each.is_primary for each in others) == PRIMARIES, "a failover", timeout=120
        )
        taken_ms = round((time.monotonic() - started) * 1000)
        name = "ms for Redis's slowest failover"
        self.tally[name] = max(self.tally[name], taken_ms)
        (node.start if victim == "primary" else node.resume)()
        wait_until(self.cluster.can_fail_over, "the old primary to be a replica", timeout=120)


async def run(
    *, seed: int, moves: int, kills: int, groups_at_once: int, cluster: RedisCluster | None = None
) -> Counter[str]:
    """Raises if anything is lost, doubled or miscounted. Returns what was done."""
    redis_url = ",".join(node.url for node in cluster.nodes) if cluster else None
    env = {
        "GOLF_LOG_LEVEL": "warning",
        "DJANGO_SETTINGS_MODULE": "benchmarks.faults.settings",
        "FAULTS_CLOCK_OFFSET_MS": str(round(1000 * (NOON.timestamp() - time.time()))),
    }
    with Site(workers=WORKERS, env=env, redis_url=redis_url) as site:
        fault_run = (
            FailoverRun(cluster, site, seed, moves, kills)
            if cluster
            else FaultRun(site, seed, moves, kills)
        )
        players, tally = fault_run.players, fault_run.tally
        try:
            await fault_run.play(groups_at_once)
            print(f"Checking {len(players):,} players after {tally['moves']:,} moves", flush=True)
            await Audit(players, NOON.date(), tally).run()
            if "Traceback" in site.log:
                raise AssertionError(site.log[max(0, site.log.index("Traceback") - 200) :][:4000])
        except Exception as failure:
            failure.add_note(f"After {dict(tally)}\nEvidence is in {fault_run.save_evidence()}")
            raise
        tally["wins"] = sum(game.was_won for player in players for game in player.games)
        return tally
