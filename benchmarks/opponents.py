"""Whether the opponents' handicaps are true, and whether strokes given make rounds and weeks even.

Each player plays each deal once. Rounds and weeks are then sampled from those results. The styles
were tuned, and the handicaps set, on deals up to 2,001,000 and from 3,000,001.
"""

import argparse
import itertools
import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import NDArray

from benchmarks._players import PLAYERS, played_out
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.levels import CASUAL_WIN_RATES, Level
from game.engine.rules import DAILY_RULES, Rules
from game.features.clubs.allowances import for_a_week
from game.features.clubs.model import WORST_STROKES
from game.features.daily.deals import level_on
from game.features.opponents import jobs, strokes
from game.features.opponents.roster import BY_ID, COACH
from game.model import days
from game.solver import casual

SAMPLES: Final = 20_000
FIELD: Final = [*BY_ID, *PLAYERS]
WEEK: Final = [level_on(days.FIRST_DAY + day * days.ONE_DAY) for day in range(7)]


def game_of(player: str, rules: Rules, deal: int) -> History:
    game = History.dealt(numbered_deck(deal), rules)
    if player in PLAYERS:
        return played_out(game, PLAYERS[player], 0, random.Random(deal))
    return game.after_all(jobs.play_out((game.position, BY_ID[player].style)))


class Results:
    """Each game's strokes. They are kept in the log, since the coach's take half a second each."""

    def __init__(self, log: Path | None) -> None:
        self._log = log
        rows = map(json.loads, log.read_text().splitlines()) if log and log.exists() else []
        self._known: dict[tuple[object, ...], int] = {tuple(row[:-1]): row[-1] for row in rows}

    def table(self, rules: Rules, deals: Iterable[int]) -> NDArray[np.int64]:
        """Strokes, by deal and player."""
        return np.array([[self._strokes(each, rules, deal) for each in FIELD] for deal in deals])

    def dailies(self, rules: Rules, level: Level, first: int) -> Iterator[int]:
        """The deals that could be dailies: they have the level, and the coach clears them."""
        for deal in itertools.count(first):
            fits = casual.wins_between(numbered_deck(deal), rules, *CASUAL_WIN_RATES[level])
            if fits and self._strokes(COACH.id, rules, deal) <= 0:
                yield deal

    def _strokes(self, player: str, rules: Rules, deal: int) -> int:
        key = player, rules, deal
        if key not in self._known:
            self._known[key] = game_of(player, rules, deal).position.strokes
            if self._log:
                with self._log.open("a") as file:
                    print(json.dumps([*key, self._known[key]]), file=file)
        return self._known[key]


def report_handicaps(rules: Rules, table: NDArray[np.int64]) -> dict[str, float]:
    """Returns the opponents' stated handicaps, and the simple players' measured ones."""
    given_away = strokes.HANDICAP_HOLES * (table - table[:, [FIELD.index(COACH.id)]])
    measured = dict(zip(FIELD, given_away.mean(axis=0).tolist(), strict=True))
    errors = dict(zip(FIELD, given_away.std(axis=0) / len(table) ** 0.5, strict=True))
    stated = {name: opponent.handicap[rules] for name, opponent in BY_ID.items()}
    in_order = all(measured[a] > measured[b] for a, b in itertools.pairwise(BY_ID))
    print(f"\n{rules}, {len(table)} deals: the six are {'' if in_order else 'NOT '}in order")
    for name, value in measured.items():
        line = f"  {name:12} measured {value:5.1f} (standard error {errors[name]:.1f})"
        if name in stated:
            is_near = abs(stated[name] - value) <= max(2, value / 10)
            line += f", stated {stated[name]}{'' if is_near else ': TOO FAR'}"
        print(line)
    print(f"  The coach cleared {np.mean(table[:, FIELD.index(COACH.id)] <= 0):.1%}")
    return measured | stated


def report_wins(title: str, totals: NDArray[np.int64], allowances: dict[str, int]) -> None:
    """``totals`` is by sample and player. A tie is half a win."""
    shares = {}
    for pair in itertools.combinations(FIELD, 2):
        weaker, stronger = sorted(pair, key=lambda name: -allowances[name])
        behind = totals[:, FIELD.index(weaker)] - totals[:, FIELD.index(stronger)]
        given = allowances[weaker] - allowances[stronger]
        shares[weaker, stronger] = [(1 + np.sign(each - behind).mean()) / 2 for each in (given, 0)]
    even = [
        sum(0.4 <= share <= 0.6 for share in each) for each in zip(*shares.values(), strict=True)
    ]
    print(f"  {title}: of {len(shares)} pairs, {even[0]} are within 40% to 60% ({even[1]} without)")
    print("  The row's wins against the column, with strokes (and without):")
    print(" " * 14 + "".join(f"{name:>12}" for name in FIELD))
    for row in FIELD:
        cells = (shares.get((row, column)) for column in FIELD)
        texts = ("{:.0%} ({:.0%})".format(*cell) if cell else "" for cell in cells)
        print(f"  {row:12}" + "".join(f"{text:>12}" for text in texts).rstrip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=2_001_001)
    parser.add_argument("--count", type=int, default=1000, help="deals in each ruleset")
    parser.add_argument("--dailies", type=int, default=100, help="of each level and ruleset")
    parser.add_argument("--log", type=Path, help="keeps the slow results, so a run can resume")
    options, sampler = parser.parse_args(), np.random.default_rng(1)
    results = Results(options.log)
    for rules in Rules:
        table = results.table(rules, range(options.first, options.first + options.count))
        handicaps = report_handicaps(rules, table).items()
        rounds = sampler.choice(table, (SAMPLES, 9)).sum(axis=1)
        given = {name: strokes.allowance(each, 0, 9, rules) for name, each in handicaps}
        report_wins("Nine-hole rounds", rounds, given)
        if rules in DAILY_RULES and options.dailies:
            found = {level: results.dailies(rules, level, options.first) for level in Level}
            tables = {
                level: results.table(rules, itertools.islice(deals, options.dailies))
                for level, deals in found.items()
            }
            played = np.array([sampler.choice(tables[level], SAMPLES) for level in WEEK])
            weeks = played.clip(max=WORST_STROKES).sum(axis=0)
            given = {name: for_a_week(each, rules) for name, each in handicaps}
            report_wins(f"Club weeks, {options.dailies} dailies a level", weeks, given)


if __name__ == "__main__":
    main()
