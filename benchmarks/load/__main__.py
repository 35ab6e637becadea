"""`python -m benchmarks.load [PART ...]`: each part starts a site of its own and stops it."""

import argparse
import os
import random
import sys

import uvloop

from benchmarks.load import cost, storage, waits
from benchmarks.load.crowd import RUNS, Crowd
from golfsite.server.listener import raise_open_files_limit
from tests.support.site import Site

PARTS = ("cost", "crowd", "hint", "replicas", "storage")
SPARE_FILES = 500


async def run(part: str, site: Site, options: argparse.Namespace) -> None:
    generator = random.Random(options.seed)
    if part == "cost":
        await cost.compare_with_echo(site, options.moves, generator)
    elif part == "hint":
        await waits.for_long_searches(site, generator)
    elif part == "crowd":
        crowd = Crowd(site, options.rate, options.seconds, generator)
        await crowd.measure(options.games, options.watching, options.runs)
    elif part == "replicas":
        await waits.for_a_replica(generator)
    else:
        await storage.measure(site, generator)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--moves", type=int, default=25_000, help="for cost")
    parser.add_argument("--games", type=int, default=10_000, help="open in the crowd")
    parser.add_argument("--watching", type=int, default=2000, help="of those, with a daily rank")
    parser.add_argument("--runs", nargs="+", choices=RUNS, default=RUNS, help="of the crowd")
    parser.add_argument("--rate", type=int, default=1000, help="the crowd's moves a second")
    parser.add_argument("--seconds", type=int, default=20, help="for each of the crowd's runs")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if set(options.parts) - set(PARTS):
        parser.error(f"a PART is one of {', '.join(PARTS)}")
    if raise_open_files_limit() < options.games + SPARE_FILES:
        sys.exit("The open-files limit (ulimit -Hn) is too low for that many --games.")
    for part in options.parts or PARTS:
        with Site(work_ahead=True, env={"GOLF_LOG_LEVEL": "warning"}) as site:
            worker = site.workers()[0].pid
            print(f"\n[{part}] worker {worker}, load average {os.getloadavg()[0]:.1f}", flush=True)
            uvloop.run(run(part, site, options))


if __name__ == "__main__":
    main()
