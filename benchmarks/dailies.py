"""Pick some weeks of daily deals as the site does, check each again, and describe them."""

import argparse
import itertools
import time
from datetime import date, timedelta
from statistics import fmean, median
from typing import Final, NamedTuple

from game.engine.levels import Level
from game.engine.position import Position, Status
from game.engine.rules import DAILY_RULES, Rules
from game.features.daily.deals import level_on
from game.features.daily.jobs import Search, find_deal
from game.features.daily.model import DailyDeal
from game.model.game import unpack_deck
from game.solver import coach, levels
from game.solver.warmup import warm_up

SEED: Final = "benchmark"
FIRST_MONDAY: Final = date(2027, 1, 4)


class Daily(NamedTuple):
    deal: DailyDeal
    shuffles: int
    seconds: float


def pick(day: date, rules: Rules) -> Daily:
    started, level = time.process_time(), level_on(day)
    shuffles, deal = next(
        (attempt + 1, deal)
        for attempt in itertools.count()
        if (deal := find_deal(Search(SEED, day, rules, level, range(attempt, attempt + 1))))
    )
    seconds = time.process_time() - started
    start = Position.dealt(unpack_deck(deal.deck), rules)
    end = coach.play_out(start).end
    if (end.status, end.score, levels.level_of(start)) != (Status.WON, deal.par, level):
        raise SystemExit(f"The {rules} daily of {day} is not what it is said to be.")
    return Daily(deal, shuffles, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=4)
    days = [FIRST_MONDAY + timedelta(days) for days in range(7 * parser.parse_args().weeks)]
    warm_up()
    print("Rules    Level   Cleared  Shuffles  CPU seconds  Coach's chance  Coach's score")
    for rules, level in itertools.product(DAILY_RULES, Level):
        dailies = [pick(day, rules) for day in days if level_on(day) is level]
        print(
            f"{rules.title():<9}{level.title():<8}{len(dailies):>7}"
            f"{fmean(each.shuffles for each in dailies):>10.0f}"
            f"{fmean(each.seconds for each in dailies):>13.2f}"
            f"{median(each.deal.win_chance for each in dailies):>16.0%}"
            f"{median(each.deal.par for each in dailies):>15.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
