"""`python -m benchmarks.faults`: the long form of tests/hosting/test_faults.py."""

import argparse
import time
from contextlib import nullcontext

import uvloop

from benchmarks.faults.run import run
from tests.support.redis_servers import RedisCluster


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--moves", type=int, default=100_000, help="at least this many")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--groups-at-once", type=int, default=16, help="of three players each")
    parser.add_argument(
        "--cluster",
        type=int,
        metavar="NODE_TIMEOUT_MS",
        help="kill and pause the primaries of a cluster with three replicas instead",
    )
    options, started = vars(parser.parse_args()), time.monotonic()
    timeout_ms = options.pop("cluster")
    servers = RedisCluster(replicas=True, node_timeout_ms=timeout_ms) if timeout_ms else None
    with servers or nullcontext():
        tally = uvloop.run(run(**options, cluster=servers))
    for name, count in sorted(tally.items()):
        print(f"{count:>9,}  {name}")
    print(f"Every game, statistic and board equals its replay ({time.monotonic() - started:.0f} s)")


if __name__ == "__main__":
    main()
