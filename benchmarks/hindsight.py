"""CPU time a deal for the hindsight solver, and for black-hole-solver if its binary is given."""

import argparse
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final, TypeVar

from game.engine.deals import numbered_deck
from game.engine.position import Position
from game.engine.rules import Rules
from game.management.boardtext import write_board
from game.solver.hindsight import best, winning_line
from game.solver.warmup import warm_up

Answer = TypeVar("Answer")

RULE_FLAGS: Final = {Rules.CLASSIC: "--queens-on-kings", Rules.RELAXED: "--wrap-ranks"}


def timed(
    solve: Callable[[Position], Answer], positions: Sequence[Position]
) -> tuple[list[Answer], float]:
    """The answers, and the mean milliseconds each took."""
    start = time.process_time()
    answers = [solve(position) for position in positions]
    return answers, 1000 * (time.process_time() - start) / len(positions)


def run_other(binary: Path, positions: Sequence[Position]) -> tuple[list[bool], float]:
    """Its verdicts and mean milliseconds, one process a deal, less the cost of starting one."""

    def run(*arguments: str | Path) -> tuple[str, float]:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        result = subprocess.run([binary, *arguments], capture_output=True, text=True, check=False)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return result.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    verdicts, seconds = [], 0.0
    with tempfile.TemporaryDirectory() as folder:
        board = Path(folder) / "board.txt"
        for position in positions:
            board.write_text(write_board(position))
            output, spent = run("--game", "golf", RULE_FLAGS[position.rules], board)
            if not output.startswith(("Solved!", "Unsolved!")):
                raise SystemExit(f"{binary} gave no verdict: {output[:200]!r}")
            verdicts.append(output.startswith("Solved!"))
            seconds += spent - run("--version")[1]
    return verdicts, 1000 * seconds / len(positions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300, help="solve deals 1 to this")
    parser.add_argument("--black-hole-solver", type=Path, help="the black-hole-solve binary")
    options = parser.parse_args()
    warm_up()
    for rules in Rules:
        positions = [Position.dealt(numbered_deck(n + 1), rules) for n in range(options.count)]
        lines, line_ms = timed(winning_line, positions)
        _, best_ms = timed(best, positions)
        verdicts = [line is not None for line in lines]
        print(
            f"{rules.title()}: {sum(verdicts)} of {options.count} can be won; "
            f"winnability {line_ms:.2f} ms, best score {best_ms:.1f} ms"
        )
        if options.black_hole_solver:
            others, other_ms = run_other(options.black_hole_solver.resolve(), positions)
            if others != verdicts:
                raise SystemExit("black-hole-solver disagrees about which deals can be won.")
            print(f"  black-hole-solver agrees, in {other_ms:.1f} ms: {other_ms / line_ms:.0f}×")


if __name__ == "__main__":
    main()
