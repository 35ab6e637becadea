"""Whether one way of playing gets one handicap on every level, and on the opponents' scale."""

import argparse
import random
from collections.abc import Callable
from functools import partial
from statistics import fmean, stdev
from typing import Final

from benchmarks._players import PLAYERS, any_card, played_out
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.levels import Level
from game.engine.rules import Rules
from game.features.history import handicap, jobs
from game.features.history.model import Entry
from game.features.opponents import jobs as opponent_jobs
from game.features.opponents.roster import OPPONENTS, Opponent
from game.solver import levels

_RESAMPLES: Final = 200


def played_by(opponent: Opponent, game: History) -> History:
    return game.after_all(opponent_jobs.play_out((game.position, opponent.style)))


def deal_numbers(
    rules: Rules, level: Level | None, count: int, chooser: random.Random
) -> list[int]:
    numbers = [chooser.randrange(10**13, 10**15) for _ in range(count)]
    if level is None:
        return numbers
    return [levels.find_deal(rules, level, range(n, n + 10**6)) or n for n in numbers]


def graded(
    play: Callable[[History], History], rules: Rules, level: Level | None, number: int
) -> Entry:
    game = play(History.dealt(numbered_deck(number), rules))
    entry = Entry(game="", rules=rules, deal=str(number), ended_ms=0, score=0, line=game.line)
    entry.level = level
    entry.cost, entry.stakes, _ = jobs.costs(game)
    return entry


def summary(games: list[Entry], chooser: random.Random) -> str:
    error = stdev(handicap.strokes(chooser.choices(games, k=len(games))) for _ in range(_RESAMPLES))
    cost, stakes = fmean(g.cost or 0 for g in games), fmean(g.stakes or 0 for g in games)
    return f"{handicap.strokes(games)} ± {error:.1f} (a game: cost {cost:.2f}, stakes {stakes:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each player and level")
    parser.add_argument("--rules", type=Rules, default=Rules.CLASSIC)
    options, chooser = parser.parse_args(), random.Random(1)
    rules = options.rules
    ways = {name: (player, 0.0) for name, player in PLAYERS.items()} | {"hasty": (any_card, 0.1)}
    for level in (Level.EASY, Level.HARD, None):
        numbers = deal_numbers(rules, level, options.games, chooser)
        for name, (player, draws) in ways.items():
            play = partial(played_out, player=player, needless_draws=draws, chooser=chooser)
            games = [graded(play, rules, level, number) for number in numbers]
            print(f"{level or 'shuffled'}, {name}: {summary(games, chooser)}", flush=True)
    for opponent in OPPONENTS[:-1]:
        games = [graded(partial(played_by, opponent), rules, None, number) for number in numbers]
        stated = opponent.handicap[rules]
        print(f"shuffled, {opponent.id} (stated {stated}): {summary(games, chooser)}", flush=True)


if __name__ == "__main__":
    main()
