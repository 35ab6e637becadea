"""How many real mistakes get a specific reason, and how many of those name the deciding fact.

A reason passes if the coach's full search, asked again with the fact changed, no longer prefers
its move to the player's. As a control, cards that the reason does not name are changed instead.
"""

import argparse
import itertools
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from benchmarks._claims import holds
from benchmarks._players import PLAYERS, played_out
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.position import DRAW, Move, Position, Sight
from game.engine.rules import Rules
from game.solver import reasons
from game.solver.answers import Run, first_run
from game.solver.cards_left import CardsLeft
from game.solver.counterfactuals import other_rank
from game.solver.counting import legal_moves
from game.solver.facts import Choice, Fact
from game.solver.moves import MoveEvaluator
from game.solver.review import grade

# Few, since drawing too early is the easiest mistake to explain.
NEEDLESS_DRAWS: Final = 0.03
ROUNDING: Final = 1e-4


def mistakes(first: int) -> Iterator[str]:
    """Rows of the rules, the deal, the line so far, and the better, played and best played runs.

    Each simulated player takes each ruleset in turn.
    """
    chooser = random.Random(1)
    styles = itertools.cycle(itertools.product(PLAYERS.values(), Rules))
    for number, (player, rules) in enumerate(styles, first):
        dealt = History.dealt(numbered_deck(number), rules)
        game = played_out(dealt, player, NEEDLESS_DRAWS, chooser)
        for at, step in enumerate(grade(game).steps):
            if step.mistake and step.better:
                before = game.rewound(at)
                sight = before.position.sight
                evaluator = MoveEvaluator(sight)
                at_best = evaluator.continuation(sight, evaluator.evaluate(sight), step.move)
                runs = map(" ".join, (step.better.run, first_run(game.moves[at:]), at_best))
                yield ",".join([rules, str(number), before.played, *runs])


def read_row(row: str) -> tuple[Position, Run, Run, Run]:
    rules, number, line, *runs = row.split(",")
    game = History.replayed(numbered_deck(int(number)), Rules(rules), line, len(line))
    better, played, at_best = (tuple(run.split()) for run in runs)
    return game.position, better, played, at_best


def prefers(sight: Sight, move: Move, rival: Move) -> bool:
    """By the chance of winning or, where no win is found, by the cards left."""
    if move not in legal_moves(sight):
        return False
    evaluator = MoveEvaluator(sight)
    evaluation = evaluator.evaluate(sight)
    if evaluation.clearing:
        left, rivals = CardsLeft().after_each(sight, (move, rival))
        return left < rivals - ROUNDING
    share, rivals = (evaluator.share_kept(sight, evaluation, each) for each in (move, rival))
    return share > rivals + ROUNDING


def changed_elsewhere(sight: Sight, fact: Fact, moves: set[Move], chooser: random.Random) -> Sight:
    """As many cards get another rank as in the test, or 2 if that only moves or adds cards."""
    cards, tested = (set(itertools.chain(*each.columns)) for each in (sight, fact.otherwise))
    unnamed = sorted(cards - moves - set(reasons.named(fact.message)))
    return other_rank(sight, *chooser.sample(unnamed, min(len(cards - tested) or 2, len(unnamed))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=30001, help="the first deal")
    parser.add_argument("--count", type=int, default=500, help="how many mistakes")
    parser.add_argument(
        "--file", type=Path, help="keep the mistakes here, or read them if it exists"
    )
    options = parser.parse_args()
    if options.file and options.file.exists():
        rows = options.file.read_text().splitlines()[: options.count]
    else:
        rows = list(itertools.islice(mistakes(options.first), options.count))
        if options.file:
            options.file.write_text("".join(f"{row}\n" for row in rows))
    given, passed, controls = Counter[str](), Counter[str](), Counter[str]()
    chooser = random.Random(1)
    for row in rows:
        position, better, played, at_best = read_row(row)
        sight = position.sight
        if not (fact := reasons.deciding_fact(Choice(sight, better, played, at_best))):
            continue
        if not holds(fact.message, position, better, played):
            raise SystemExit(f"{row}: {fact.message} does not hold.")
        move, rival = (run[0] if run else DRAW for run in (better, played))
        control = changed_elsewhere(sight, fact, {move, rival}, chooser)
        code = fact.message.code
        given[code] += 1
        passed[code] += not prefers(fact.otherwise, move, rival)
        controls[code] += not prefers(control, move, rival)
    specific = given.total()
    print(f"{specific} of {len(rows)} mistakes ({specific / len(rows):.1%}) get a specific reason.")
    print(f"Each holds. {passed.total()} ({passed.total() / specific:.1%}) pass the test.")
    print(f"The control changes {controls.total()} choices ({controls.total() / specific:.1%}).")
    for code, count in given.most_common():
        print(f"{code:20} given {count:4}  passed {passed[code]:4}  control {controls[code]:4}")


if __name__ == "__main__":
    main()
