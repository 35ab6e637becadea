"""Whether one way of playing gets one handicap on Easy and on Hard deals."""

import argparse
import json
import random
from pathlib import Path
from statistics import stdev
from typing import Final, TypeAlias

from benchmarks.opponents import game_of
from game.engine.levels import Level
from game.engine.rules import Rules
from game.features.history import handicap, jobs
from game.features.history.model import Entry
from game.solver import levels

FIELD: Final = "any card", "casual", "longest run", "wedge"
LEVELS: Final = Level.EASY, Level.HARD
# Past the deals that the handicap's constants were fitted to.
_FIRST_DEAL: Final = 10**16
_SEARCHED: Final = 10**6
_RESAMPLES: Final = 500

# The cost and stakes of each player's game of one deal.
Grades: TypeAlias = dict[str, tuple[float, float]]


def grade_deal(rules: Rules, level: Level, index: int) -> Grades:
    first = _FIRST_DEAL + index * _SEARCHED
    deal = levels.find_deal(rules, level, range(first, first + _SEARCHED))
    assert deal
    return {player: jobs.costs(game_of(player, rules, deal))[:2] for player in FIELD}


def summary(deals: list[Grades], players: tuple[str, ...], rules: Rules, level: Level) -> str:
    def entry(cost: float, stakes: float) -> Entry:
        facts = Entry(game="", rules=rules, level=level, deal="1", ended_ms=0, score=0, line="")
        facts.cost, facts.stakes = cost, stakes
        return facts

    def strokes(sample: list[Grades]) -> float:
        return handicap.strokes([entry(*deal[each]) for deal in sample for each in players])

    chooser = random.Random(1)
    error = stdev(strokes(chooser.choices(deals, k=len(deals))) for _ in range(_RESAMPLES))
    return f"{level} {strokes(deals)} (standard error {error:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100, help="of each level")
    parser.add_argument("--rules", type=Rules, default=Rules.CLASSIC)
    parser.add_argument("--log", type=Path, help="keeps the grades, so a run can resume")
    options = parser.parse_args()
    rules, log = options.rules, options.log
    known: dict[str, Grades] = json.loads(log.read_text()) if log and log.exists() else {}
    graded: dict[Level, list[Grades]] = {level: [] for level in LEVELS}
    for index in range(options.deals):
        for level in LEVELS:
            if (key := f"{rules} {level} {index}") not in known:
                known[key] = grade_deal(rules, level, index)
                if log:
                    log.write_text(json.dumps(known))
            graded[level].append(known[key])
    for players in (*((each,) for each in FIELD), FIELD):
        summaries = (summary(graded[level], players, rules, level) for level in LEVELS)
        print(f"{' + '.join(players)}: {', '.join(summaries)}")


if __name__ == "__main__":
    main()
