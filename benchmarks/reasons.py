"""The share of real mistakes that get a specific reason, with each stated fact checked."""

import argparse
import itertools
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Final, cast

from benchmarks._claims import holds
from benchmarks._players import PLAYERS, played_out
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.messages import Message
from game.engine.rules import Rules
from game.solver.answers import Advice, Habit, first_run
from game.solver.moves import MoveEvaluator
from game.solver.review import grade

# Few, since drawing too early is the easiest mistake to explain.
NEEDLESS_DRAWS: Final = 0.03


def mistakes(first: int) -> Iterator[tuple[int, History, int, Advice, Habit | None]]:
    """Each player takes each ruleset in turn. With a mistake come its deal, game and place."""
    chooser = random.Random(1)
    styles = itertools.cycle(itertools.product(PLAYERS.values(), Rules))
    for number, (player, rules) in enumerate(styles, first):
        dealt = History.dealt(numbered_deck(number), rules)
        game = played_out(dealt, player, NEEDLESS_DRAWS, chooser)
        for at, step in enumerate(grade(game).steps):
            if step.mistake and step.better:
                yield number, game, at, step.better, step.habit


def record(number: int, game: History, at: int, better: Advice) -> str:
    """The rules, the deal, the line so far, and three runs: better, played, and played at best."""
    before, evaluator = game.rewound(at), MoveEvaluator(game.rewound(at).position.sight)
    sight = before.position.sight
    at_best = evaluator.continuation(sight, evaluator.evaluate(sight), game.moves[at])
    runs = map(" ".join, (better.run, first_run(game.moves[at:]), at_best))
    return ",".join([sight.rules, str(number), before.played, *runs]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=5001, help="the first deal")
    parser.add_argument("--count", type=int, default=500, help="how many mistakes")
    parser.add_argument("--save", type=Path, help="write them here, as in tests/data/mistakes.csv")
    options = parser.parse_args()
    found = list(itertools.islice(mistakes(options.first), options.count))
    if options.save:
        options.save.write_text("".join(record(*each[:4]) for each in found))
    facts: Counter[str] = Counter()
    for number, game, at, better, _ in found:
        fact = cast(Message, better.reason.params["why"])
        facts[fact.code] += 1
        runs = better.run, first_run(game.moves[at:])
        if fact.code != "why_deep" and not holds(fact, game.rewound(at).position, *runs):
            raise SystemExit(f"Deal {number}, move {at + 1}: {fact} does not hold.")
    specific = len(found) - facts["why_deep"]
    print(
        f"{specific} of {len(found)} mistakes ({specific / len(found):.1%}), in deals "
        f"{options.first}-{found[-1][0]}, get a specific reason. Each of those holds."
    )
    for counts in (facts, Counter(habit or "no habit" for *_, habit in found)):
        print(", ".join(f"{name} {count}" for name, count in counts.most_common()))


if __name__ == "__main__":
    main()
