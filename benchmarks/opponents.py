"""Whether the opponents' handicaps are true, and whether strokes given make rounds and weeks even.

Each player plays each deal once. Rounds and weeks are then sampled from those results. The styles
were tuned, and the handicaps set, on deals up to 2,001,000 and on dailies from 3,000,001.
"""

import argparse
import itertools
import json
import random
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import NDArray

from benchmarks._players import PLAYERS, played_out
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.levels import Level
from game.engine.rules import DAILY_RULES, Rules
from game.features.clubs.model import WORST_STROKES
from game.features.daily.deals import level_on
from game.features.opponents import jobs, strokes
from game.features.opponents.roster import BY_ID, COACH
from game.model import days
from game.solver.levels import find_daily

SAMPLES: Final = 20_000
FIELD: Final = [*BY_ID, *PLAYERS]
WEEK: Final = [level_on(days.FIRST_DAY + day * days.ONE_DAY) for day in range(7)]
FIRST_DAILY: Final = 4_000_001


class Results:
    """The coach's strokes, and the dailies found, are kept in the log: they take the time."""

    def __init__(self, log: Path | None) -> None:
        self._log = log
        rows = map(json.loads, log.read_text().splitlines()) if log and log.exists() else []
        self._known: dict[tuple[object, ...], int] = {tuple(row[:-1]): row[-1] for row in rows}

    def table(self, rules: Rules, deals: list[int]) -> NDArray[np.int64]:
        """Strokes, by deal and player."""
        return np.array([[self._strokes(each, rules, deal) for each in FIELD] for deal in deals])

    def dailies(self, rules: Rules, level: Level, count: int) -> list[int]:
        """Numbered deals that pass the daily's own test."""
        found = [FIRST_DAILY - 1]
        for index in range(count):
            if (level, rules, index) not in self._known:
                for deal in itertools.count(found[-1] + 1):
                    if daily := find_daily(rules, level, [numbered_deck(deal)]):
                        self._keep((COACH.id, rules, deal), daily[1].end.strokes)
                        self._keep((level, rules, index), deal)
                        break
            found.append(self._known[level, rules, index])
        return found[1:]

    def _strokes(self, player: str, rules: Rules, deal: int) -> int:
        if (player, rules, deal) in self._known:
            return self._known[player, rules, deal]
        game = History.dealt(numbered_deck(deal), rules)
        if player in PLAYERS:
            return played_out(game, PLAYERS[player], 0, random.Random(deal)).position.strokes
        end = game.after_all(jobs.play_out((game.position, BY_ID[player].style))).position
        if player == COACH.id:
            self._keep((player, rules, deal), end.strokes)
        return end.strokes

    def _keep(self, key: tuple[object, ...], value: int) -> None:
        self._known[key] = value
        if self._log:
            with self._log.open("a") as file:
                print(json.dumps([*key, value]), file=file)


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
    return measured | stated


def report_wins(
    title: str, totals: NDArray[np.int64], handicaps: dict[str, float], holes: int, rules: Rules
) -> None:
    """``totals`` is by sample and player. A tie is half a win."""
    shares = {}
    for pair in itertools.combinations(FIELD, 2):
        weaker, stronger = sorted(pair, key=lambda name: -handicaps[name])
        behind = totals[:, FIELD.index(weaker)] - totals[:, FIELD.index(stronger)]
        given = strokes.allowance(handicaps[weaker], handicaps[stronger], holes, rules)
        shares[weaker, stronger] = [(1 + np.sign(each - behind).mean()) / 2 for each in (given, 0)]
    even = sum(0.4 <= net <= 0.6 for net, _ in shares.values())
    print(f"  {title}: {even} of {len(shares)} pairs are within 40% to 60% with strokes")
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
        table = results.table(rules, list(range(options.first, options.first + options.count)))
        handicaps = report_handicaps(rules, table)
        rounds = sampler.choice(table, (SAMPLES, 9)).sum(axis=1)
        report_wins("Nine-hole rounds", rounds, handicaps, 9, rules)
        if rules in DAILY_RULES and options.dailies:
            tables = {
                level: results.table(rules, results.dailies(rules, level, options.dailies))
                for level in Level
            }
            played = np.array([sampler.choice(tables[level], SAMPLES) for level in WEEK])
            weeks = played.clip(max=WORST_STROKES).sum(axis=0)
            report_wins(
                f"Club weeks, {options.dailies} dailies a level", weeks, handicaps, 7, rules
            )


if __name__ == "__main__":
    main()
