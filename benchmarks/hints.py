"""CPU time and working memory for a hint and for a whole review."""

import argparse
import itertools
import multiprocessing
import random
import resource
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import Final

import psutil

from benchmarks._players import any_card, played_out
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.rules import Rules
from game.management.boardtext import read_board
from game.solver.coach import advise, play_out
from game.solver.hindsight import best, last_winnable
from game.solver.review import grade
from game.solver.warmup import warm_up

# Careless play keeps the board large for longer, which is the slow case.
NEEDLESS_DRAWS: Final = (0.0, 0.3, 1.0)
TINY_BOARD: Final = "Talon: 2C 8D\nFoundations: 5H\n9C"


def review(game: History) -> None:
    play_out(game.rewound(grade(game).followed).position)
    best(game.start)
    last_winnable(game)


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def report(title: str, times: Sequence[float]) -> None:
    p95 = sorted(times)[int(0.95 * len(times))]
    print(
        f"{title} ({len(times)}): mean {fmean(times):.0f} ms, "
        f"95% within {p95:.0f} ms, slowest {max(times):.0f} ms"
    )


def peak_bytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20, help="use deals 1 to this")
    parser.add_argument("--rules", type=Rules, nargs="+", default=list(Rules))
    options = parser.parse_args()
    # Compile elsewhere, and load on a tiny board: the idle figure holds the code and no table.
    compiler = multiprocessing.get_context("spawn").Process(target=warm_up)
    compiler.start()
    compiler.join()
    loading = milliseconds(partial(advise, read_board(TINY_BOARD, Rules.CLASSIC).sight))
    idle = psutil.Process().memory_info().rss
    print(f"Warming up from the cache: {(loading + milliseconds(warm_up)) / 1000:.1f} s")

    decks = [numbered_deck(n + 1) for n in range(options.count)]
    deals = [History.dealt(deck, rules) for deck in decks for rules in options.rules]
    chooser = random.Random(1)
    coached = [deal.after_all(play_out(deal.start).moves) for deal in deals]
    careless = [
        played_out(History.dealt(deck, rules), any_card, draws, chooser)
        for deck, draws in zip(decks, itertools.cycle(NEEDLESS_DRAWS))
        for rules in options.rules
    ]
    report("Opening hints", [milliseconds(partial(advise, deal.start.sight)) for deal in deals])
    for style, games in (("coached", coached), ("careless", careless)):
        sights = [at.sight for game in games for at in list(game.positions())[:-1]]
        report(f"Hints in {style} games", [milliseconds(partial(advise, s)) for s in sights])
    print(f"Working memory: {(peak_bytes() - idle) / 1e6:.0f} MB above {idle / 1e6:.0f} MB idle")
    for style, games in (("coached", coached), ("careless", careless)):
        report(f"Reviews of {style} games", [milliseconds(partial(review, game)) for game in games])


if __name__ == "__main__":
    main()
