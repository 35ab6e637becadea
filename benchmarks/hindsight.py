"""CPU time a deal for the hindsight solver, and for black-hole-solver if its program is given."""

import argparse
import re
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final, TypeVar

from benchmarks import _exhaustive
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.position import DRAW, Position, Status
from game.engine.rules import Rules
from game.management.boardtext import write_board
from game.solver.hindsight import best, last_winnable, winning_line
from game.solver.warmup import warm_up

Question = TypeVar("Question")
Answer = TypeVar("Answer")

RULE_FLAGS: Final = {
    Rules.CLASSIC: "--queens-on-kings",
    Rules.RELAXED: "--wrap-ranks",
    Rules.STRICT: "--no-queens-on-kings",
}


def timed(
    solve: Callable[[Question], Answer], questions: Sequence[Question]
) -> tuple[list[Answer], float]:
    """The answers, and the mean milliseconds each took."""
    start = time.process_time()
    answers = [solve(question) for question in questions]
    return answers, 1000 * (time.process_time() - start) / len(questions)


def played_leftmost(game: History) -> History:
    while game.position.status is Status.PLAYING:
        game = game.after(next(iter(game.position.playable), DRAW))
    return game


def run_other(program: Path, positions: Sequence[Position]) -> tuple[list[bool], float]:
    """Its verdicts and mean milliseconds. One process solves every deal, as ours does."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / f"{index}.txt" for index in range(len(positions))]
        for file, position in zip(files, positions, strict=True):
            file.write_text(write_board(position))
        flags = ["--game", "golf", RULE_FLAGS[positions[0].rules]]
        start = children_seconds()
        output = subprocess.check_output([program, *flags, *files], text=True)
        seconds = children_seconds() - start
    verdicts = re.findall(r"^(Solved|Unsolved)!$", output, re.MULTILINE)
    if len(verdicts) != len(positions):
        raise SystemExit(f"{program} gave {len(verdicts)} verdicts. Is it multi-bhs-solver?")
    return [verdict == "Solved" for verdict in verdicts], 1000 * seconds / len(positions)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first deal")
    parser.add_argument("--count", type=int, default=300, help="how many deals")
    parser.add_argument("--black-hole-solver", type=Path, help="its multi-bhs-solver program")
    parser.add_argument("--oracle", action="store_true", help="check against brute force")
    parser.add_argument("--rules", type=Rules, nargs="+", default=list(Rules))
    options = parser.parse_args()
    decks = [numbered_deck(options.first + index) for index in range(options.count)]
    warm_up()
    for rules in options.rules:
        positions = [Position.dealt(deck, rules) for deck in decks]
        lines, line_ms = timed(winning_line, positions)
        bests, best_ms = timed(best, positions)
        games = [played_leftmost(History.dealt(deck, rules)) for deck in decks]
        _, last_ms = timed(last_winnable, games)
        verdicts = [line is not None for line in lines]
        print(
            f"{rules.title()}: {sum(verdicts)} of {options.count} can be won; "
            f"winnability {line_ms:.2f} ms, last winnable move {last_ms:.2f} ms, "
            f"best score {best_ms:.1f} ms"
        )
        if options.oracle:
            fewest = [_exhaustive.fewest_left(position) for position in positions]
            if (
                fewest != [each.fewest_left for each in bests]
                or [not n for n in fewest] != verdicts
            ):
                raise SystemExit("Brute force disagrees.")
            print("  Brute force agrees on every verdict, and on the fewest cards left")
        if options.black_hole_solver:
            others, other_ms = run_other(options.black_hole_solver.resolve(), positions)
            if others != verdicts:
                raise SystemExit("black-hole-solver disagrees about which deals can be won.")
            print(f"  black-hole-solver agrees, in {other_ms:.1f} ms: {other_ms / line_ms:.0f}×")


if __name__ == "__main__":
    main()
