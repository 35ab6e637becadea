"""CPU time to make a puzzle of each level and of each habit, and how often it has that level."""

import argparse
import time
from statistics import fmean

from game.engine.rules import Rules
from game.solver.answers import PUZZLE_LEVELS, Habit, Puzzle
from game.solver.puzzles import generate
from game.solver.warmup import warm_up


def report(level: int, habit: Habit | None, count: int) -> None:
    puzzles: list[Puzzle] = []
    times: list[float] = []
    while len(puzzles) < count:
        rules, start = list(Rules)[len(puzzles) % len(Rules)], time.process_time()
        puzzles += filter(None, [generate(rules, level, habit, seed=len(times))])
        times.append(1000 * (time.process_time() - start))
    print(
        f"Level {level}, {habit or 'any habit'}: mean {sum(times) / count:.0f} ms, slowest search "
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
