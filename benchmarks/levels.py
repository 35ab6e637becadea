"""For each level and ruleset: how often simulated players and the coach win, and the CPU time to
find a deal."""

import argparse
import itertools
import random
import time
from collections.abc import Callable
from functools import partial
from statistics import fmean
from typing import Final, TypeVar

from benchmarks._players import PLAYERS, wins
from game.engine.deals import numbered_deck
from game.engine.levels import Level, candidates_per_search
from game.engine.position import Position, Status
from game.engine.rules import Rules
from game.solver.coach import play_out
from game.solver.levels import find_deal, hard_step
from game.solver.warmup import warm_up

Answer = TypeVar("Answer")

FIRST_DEAL: Final = 10**9


def timed(search: Callable[[], Answer], times: list[float]) -> Answer:
    start = time.process_time()
    answer = search()
    times.append(1000 * (time.process_time() - start))
    return answer


def is_hard(number: int, rules: Rules, times: list[float]) -> bool:
    position: Position | None = Position.dealt(numbered_deck(number), rules)
    while position and position.cards_left:
        position = timed(partial(hard_step, position), times)
    return position is not None


def find_deals(rules: Rules, level: Level, count: int) -> tuple[list[int], list[float]]:
    """The first deals of the level, found as the site does, and each search's milliseconds."""
    found: list[int] = []
    times: list[float] = []
    first = FIRST_DEAL
    while len(found) < count:
        candidates = range(first, first + candidates_per_search(rules, level))
        if level is Level.HARD:
            number = next((each for each in candidates if is_hard(each, rules, times)), None)
        else:
            number = timed(partial(find_deal, rules, level, candidates), times)
        first = (number or candidates[-1]) + 1
        found += [number] if number else []
    return found, times


def report(rules: Rules, level: Level, count: int, games: int) -> None:
    numbers, searches = find_deals(rules, level, count)
    starts = [Position.dealt(numbered_deck(number), rules) for number in numbers]
    chooser = random.Random(1)
    rates = {
        name: fmean(
            wins(start, player, chooser) for start, _ in itertools.product(starts, range(games))
        )
        for name, player in PLAYERS.items()
    }
    rates["coach"] = fmean(play_out(start).end.status is Status.WON for start in starts)
    print(
        f"{rules.title()} {level}: 1 deal in {(numbers[-1] - FIRST_DEAL + 1) / count:.1f}, "
        f"{sum(searches) / count:.0f} ms to find, slowest search {max(searches):.0f} ms; "
        + ", ".join(f"{name} {rate:.0%}" for name, rate in rates.items()),
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10, help="deals of each level and ruleset")
    parser.add_argument("--games", type=int, default=20, help="games of each deal by each player")
    options = parser.parse_args()
    warm_up()
    for rules, level in itertools.product(Rules, Level):
        report(rules, level, options.count, options.games)


if __name__ == "__main__":
    main()
