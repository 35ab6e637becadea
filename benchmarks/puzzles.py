"""CPU time to make a puzzle of each level and of each habit, and how often it has that level."""

import argparse
import itertools
import time
from statistics import fmean

from game.engine.rules import Rules
from game.solver.answers import PUZZLE_LEVELS, Habit
from game.solver.puzzles import generate
from game.solver.warmup import warm_up


def report(level: int, habit: Habit | None, count: int) -> None:
    puzzles, times = [], []
    for seed, rules in zip(range(count), itertools.cycle(Rules)):
        start = time.process_time()
        puzzles.append(generate(rules, level, habit, seed))
        times.append(1000 * (time.process_time() - start))
    print(
        f"Level {level}, {habit or 'any habit'}: mean {fmean(times):.0f} ms, slowest "
        f"{max(times):.0f} ms; {fmean(each.level == level for each in puzzles):.0%} at that level",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=30, help="puzzles of each kind")
    count = parser.parse_args().count
    warm_up()
    for level in range(1, PUZZLE_LEVELS + 1):
        report(level, None, count)
    for habit in Habit:
        report(3, habit, count)


if __name__ == "__main__":
    main()
