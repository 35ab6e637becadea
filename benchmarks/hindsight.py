"""CPU time a deal for the hindsight solver."""

import argparse
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from benchmarks import _exhaustive
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.position import DRAW, Position, Status
from game.engine.rules import Rules
from game.solver.hindsight import best, last_winnable, winning_line
from game.solver.warmup import warm_up

Question = TypeVar("Question")
Answer = TypeVar("Answer")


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first deal")
    parser.add_argument("--count", type=int, default=300, help="how many deals")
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


if __name__ == "__main__":
    main()
