"""Whether 20 games put simulated players in the order of their skill. Each plays its own deals."""

import argparse
import itertools
import random
from collections.abc import Callable
from statistics import fmean
from typing import Final

from benchmarks._players import Player, any_card
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.position import DRAW, Move, Position, Status
from game.engine.rules import Rules
from game.features.history import handicap, jobs
from game.solver import coach
from game.solver.warmup import warm_up

SAMPLES: Final = 2000


def lapsing(share: float) -> Player:
    """The coach, except that it takes any card in this share of its choices."""

    def choose(position: Position, chooser: random.Random) -> Move:
        if chooser.random() < share:
            return any_card(position, chooser)
        return coach.advise(position.sight).move

    return choose


def hasty(position: Position, chooser: random.Random) -> Move:
    """Any card, but it overlooks one play in five."""
    return DRAW if position.stock and chooser.random() < 0.2 else any_card(position, chooser)


# Best first: each makes the mistakes of the one before, and more.
LADDER: Final[dict[str, Player]] = {
    "coach": lapsing(0),
    "coach, 30% lapses": lapsing(0.3),
    "any card": any_card,
    "hasty": hasty,
}


def play(player: Player, rules: Rules, chooser: random.Random) -> History:
    history = History.dealt(numbered_deck(chooser.randrange(10**6, 10**9)), rules)
    while (position := history.position).status is Status.PLAYING:
        history = history.after(player(position, chooser) if position.playable else DRAW)
    return history


def share_in_order(
    better: list[float], worse: list[float], draw: Callable[[list[float]], list[float]]
) -> float:
    return fmean(fmean(draw(better)) < fmean(draw(worse)) for _ in range(SAMPLES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="each player's")
    parser.add_argument("--rules", type=Rules, default=Rules.CLASSIC)
    options, chooser = parser.parse_args(), random.Random(1)
    warm_up()
    costs, strokes = {}, {}
    for name, player in LADDER.items():
        games = [play(player, options.rules, chooser) for _ in range(options.games)]
        costs[name] = [jobs.costs(game)[0] for game in games]
        strokes[name] = [float(game.position.strokes) for game in games]
        print(
            f"{name}: handicap {handicap.strokes(costs[name][: handicap.COUNTED_GAMES])} "
            f"from the first 20 games, {handicap.strokes(costs[name])} from all; "
            f"{handicap.strokes(strokes[name])} strokes for nine holes",
            flush=True,
        )

    def resample(values: list[float]) -> list[float]:
        return chooser.choices(values, k=handicap.COUNTED_GAMES)

    for better, worse in itertools.pairwise(LADDER):
        by_handicap = share_in_order(costs[better], costs[worse], resample)
        by_strokes = share_in_order(strokes[better], strokes[worse], resample)
        print(
            f"{better} ahead of {worse}, in resamples of 20 games: "
            f"{by_handicap:.1%} by handicap, {by_strokes:.1%} by strokes"
        )


if __name__ == "__main__":
    main()
