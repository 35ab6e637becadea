"""How often hints alone win, and whether the chances they state come true."""

import argparse
import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Final, NamedTuple

from rich.console import Console
from rich.progress import track

from game.engine.deals import numbered_deck
from game.engine.position import DRAW, Position, Status
from game.engine.rules import Rules
from game.solver.coach import play_out
from game.solver.hindsight import winning_line

BINS: Final = 5
Z_95: Final = 1.96


class Result(NamedTuple):
    deal: int
    rules: str
    won: bool
    opening_chance: float


def is_lost(position: Position) -> bool:
    """Stopping here saves time, and cannot change whether the coach wins."""
    return bool(position.playable) and winning_line(position) is None


def play(deal: int, rules: Rules) -> Result:
    start = Position.dealt(numbered_deck(deal), rules)
    playout = play_out(start, give_up=is_lost)
    won = not playout.end.cards_left
    return Result(deal, rules, won, playout.win_chance)


def results(deals: range, rulesets: Sequence[Rules], log: Path | None) -> Iterator[Result]:
    lines = log.read_text().splitlines() if log and log.exists() else []
    logged = {(row.deal, row.rules): row for row in (Result(*json.loads(line)) for line in lines)}
    console = Console(stderr=True)
    for deal in track(deals, "Playing", console=console, disable=not console.is_terminal):
        for rules in rulesets:
            result = logged.get((deal, rules))
            if result is None:
                result = play(deal, rules)
                if log:
                    with log.open("a") as file:
                        print(json.dumps(result), file=file)
            yield result


def points(differences: Sequence[float]) -> str:
    """A mean of paired differences and its 95% interval, in percentage points."""
    mean = 100 * fmean(differences)
    spread = stdev(differences) if len(differences) > 1 else math.inf
    margin = 100 * Z_95 * spread / math.sqrt(len(differences))
    return f"{mean:+.1f} points ({mean - margin:+.1f} to {mean + margin:+.1f})"


def report_wins(title: str, games: Sequence[Result]) -> None:
    print(f"{title}: of {len(games)} games the coach wins {sum(game.won for game in games)}")


def report_bounds(deals: range, rules: Rules) -> None:
    """The wins of always taking the leftmost card, and of perfect play with the stock known."""
    leftmost = ceiling = 0
    for deal in deals:
        position = Position.dealt(numbered_deck(deal), rules)
        ceiling += winning_line(position) is not None
        while position.status is Status.PLAYING:
            position = position.after(next(iter(position.playable), DRAW))
        leftmost += position.status is Status.WON
    print(f"  The leftmost legal card wins {leftmost}; with the stock known, {ceiling} can be won")


def report_chances(title: str, claims: Sequence[tuple[float, bool]]) -> None:
    if claims:
        print(
            f"  {title}: {len(claims)} games, stated {fmean(chance for chance, _ in claims):.1%}, "
            f"won {fmean(won for _, won in claims):.1%}; "
            f"stated less won {points([chance - won for chance, won in claims])}"
        )


def report_calibration(games: Sequence[Result]) -> None:
    claims = [(game.opening_chance, game.won) for game in games]
    report_chances("Chance at the deal", claims)
    for index in range(BINS):
        in_bin = [claim for claim in claims if min(int(claim[0] * BINS), BINS - 1) == index]
        report_chances(f"  {index / BINS:.0%} to {(index + 1) / BINS:.0%}", in_bin)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1001, help="the first deal")
    parser.add_argument("--count", type=int, default=100, help="how many deals")
    parser.add_argument("--log", type=Path, help="keep results here, and resume from them")
    parser.add_argument("--rules", type=Rules, nargs="+", default=list(Rules))
    options = parser.parse_args()
    deals = range(options.first, options.first + options.count)
    games = list(results(deals, options.rules, options.log))
    for rules in options.rules:
        chosen = [game for game in games if game.rules == rules]
        report_wins(rules.title(), chosen)
        report_bounds(deals, rules)
        report_calibration(chosen)
    report_wins("Together", games)
    report_calibration(games)


if __name__ == "__main__":
    main()
