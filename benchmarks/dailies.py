"""Pick a year of daily deals, check that the coach clears each, and describe them."""

import argparse
import time
from datetime import date, timedelta
from statistics import fmean, median, quantiles
from typing import Final, NamedTuple

from rich.console import Console
from rich.progress import track

from game.analysis.jobs import cleared_by_coach
from game.engine.history import History
from game.engine.position import Status
from game.engine.rules import Rules
from game.features.daily.jobs import shuffle
from game.solver.warmup import warm_up

SEED: Final = "benchmark"
FIRST_DAY: Final = date(2027, 1, 1)


class Daily(NamedTuple):
    cleared: bool
    shuffles: int
    seconds: float
    win_chance: float
    par: int
    perfect: int


def pick(day: date, rules: Rules) -> Daily:
    start = time.process_time()
    games = (History.dealt(shuffle(SEED, day, rules, n), rules) for n in range(999))
    tries, game, (playout, perfect) = next(
        (tries, game, found)
        for tries, game in enumerate(games, 1)
        if (found := cleared_by_coach(game.position))
    )
    seconds = time.process_time() - start
    end = game.after_all(playout.moves).position
    cleared = end.status is Status.WON and end.score == playout.end.score <= perfect
    return Daily(cleared, tries, seconds, playout.win_chance, end.score, perfect)


def spread(scores: list[int]) -> str:
    return f"{min(scores)} to {max(scores)}, median {median(scores):.0f}"


def report(rules: Rules, dailies: list[Daily]) -> None:
    cleared, tries, seconds, chances, pars, perfects = map(list, zip(*dailies, strict=True))
    terciles = " and ".join(f"{chance:.3f}" for chance in quantiles(chances, n=3))
    print(
        f"{rules.title()}: the coach's line clears {sum(cleared)} of {len(dailies)} days\n"
        f"  shuffles a day: mean {fmean(tries):.1f}, most {max(tries)}\n"
        f"  CPU seconds a day: mean {fmean(seconds):.2f}, most {max(seconds):.2f}\n"
        f"  terciles of the chance at the deal: {terciles}\n"
        f"  par {spread(pars)}; perfect {spread(perfects)}",
        flush=True,
    )
    if not all(cleared):
        raise SystemExit("A daily's line did not replay to its par.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365, help="at least 2")
    days = [FIRST_DAY + timedelta(days) for days in range(parser.parse_args().days)]
    warm_up()
    console = Console(stderr=True)
    for rules in Rules:
        shown = track(days, rules.title(), console=console, disable=not console.is_terminal)
        report(rules, [pick(day, rules) for day in shown])


if __name__ == "__main__":
    main()
