"""`python -m benchmarks.faults`: the long form of tests/hosting/test_faults.py."""

import argparse
import time

import uvloop

from benchmarks.faults.run import run


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--moves", type=int, default=100_000, help="at least this many")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--groups-at-once", type=int, default=16, help="of three players each")
    started = time.monotonic()
    tally = uvloop.run(run(**vars(parser.parse_args())))
    for name, count in sorted(tally.items()):
        print(f"{count:>9,}  {name}")
    print(f"Every game, statistic and board equals its replay ({time.monotonic() - started:.0f} s)")


if __name__ == "__main__":
    main()
