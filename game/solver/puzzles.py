"""Positions in which one run clearly gives the best chance to win, proved by exact search."""

import math
import random
from bisect import bisect
from collections.abc import Iterator
from itertools import islice
from typing import Final

from game.engine.cards import DECK, Card
from game.engine.messages import Message
from game.engine.position import Position, Sight
from game.engine.rules import Rules
from game.solver import reasons
from game.solver.answers import PUZZLE_STOCK, Goal, Habit, Marking, Puzzle, Run, RunValue
from game.solver.counting import after_run, playable
from game.solver.exact import ExactSearch
from game.solver.winnable import winning_line

# The best run must beat every other by this much chance.
MARGIN: Final = 0.1
# The difficulty at which each level above the first starts.
_LEVEL_STARTS: Final = (5.5, 7.0, 8.5, 10.5)
# Few hasty runs show these habits, so any run that is played to its end may be the tempting one.
_RARE_HABITS: Final = (Habit.LEFT_TALL_COLUMN, Habit.FEW_OPENINGS)
_MOST_CARDS: Final = 20
_POSITIONS_A_SEARCH: Final = 150


def puzzle_at(sight: Sight, tempting: list[Run], habit: Habit | None = None) -> Puzzle | None:
    """With the first tempting run that is wrong and shows the habit, if this makes a puzzle."""
    search = ExactSearch(sight)
    runs = search.runs_after()
    if len(runs) < 2:
        return None
    values = search.values(list(runs), Goal.WIN)
    if not values:
        return None
    best, second, *_ = sorted(values, key=values.__getitem__, reverse=True)
    if values[best] - values[second] < MARGIN:
        return None
    is_longest = len(runs[best]) == max(map(len, runs.values()))
    difficulty = len(runs[best]) + math.log2(len(runs)) + (0 if is_longest else 2)
    for wrong in (run for run in tempting if search.end_of(run) != best):
        _, shown = _explain(sight, search, values, wrong)
        if habit in {None, shown}:
            return Puzzle(sight, Goal.WIN, wrong, shown, 1 + bisect(_LEVEL_STARTS, difficulty))
    return None


def generate(rules: Rules, level: int, habit: Habit | None, seed: int) -> Puzzle | None:
    """A puzzle whose answer a simple fact explains, at the nearest level that a short search finds.

    A rare habit may need several seeds. One long search would hold up other players' reviews.
    """
    nearest: Puzzle | None = None
    for sight in islice(_late_positions(rules, random.Random(seed)), _POSITIONS_A_SEARCH):
        puzzle = puzzle_at(sight, _tempting_runs(sight, habit), habit)
        if not puzzle or not puzzle.habit:
            continue
        if puzzle.level == level:
            return puzzle
        if not nearest or abs(puzzle.level - level) < abs(nearest.level - level):
            nearest = puzzle
    return nearest


def mark(puzzle: Puzzle, run: Run) -> Marking:
    """``run`` is legal."""
    search = ExactSearch(puzzle.sight)
    runs = search.runs_after()
    values = search.values(list(runs), puzzle.goal)
    assert values, "A puzzle was searched in full when it was made"
    best = max(values, key=values.__getitem__)
    is_right = search.end_of(run) == best
    other = puzzle.tempting if is_right else run
    shared, rest = _parting(search, best, other)
    reason = _explain(puzzle.sight, search, values, other)[0]
    return Marking(
        is_right,
        RunValue(other[:shared] + rest, abs(values[best])),
        RunValue(other, abs(values[search.end_of(other)])),
        reason,
        reasons.named(reason),
    )


def _parting(search: ExactSearch, best: int, wrong: Run) -> tuple[int, Run]:
    """How many cards of the wrong run still allow the best one, and how that goes on."""
    for shared in range(len(wrong), 0, -1):
        if (rest := search.runs_after(wrong[:shared]).get(best)) is not None:
            return shared, rest
    return 0, search.runs_after()[best]


def _explain(
    sight: Sight, search: ExactSearch, values: dict[int, float], wrong: Run
) -> tuple[Message, Habit | None]:
    shared, rest = _parting(search, max(values, key=values.__getitem__), wrong)
    worse = wrong[shared:]
    onward = search.runs_after(wrong[: shared + 1])
    at_best = worse[:1] + onward[max(onward, key=values.__getitem__)]
    why, habit = reasons.compare(after_run(sight, wrong[:shared]), rest, worse, at_best)
    reason = Message("reason", action=reasons.first_move(rest), why=why)
    if shared:
        where = Message("runs_part", card=wrong[shared - 1])
        reason = Message("later_reason", where=where, reason=reason)
    return reason, habit


def _tempting_runs(sight: Sight, habit: Habit | None) -> list[Run]:
    """What a hasty player does: the tallest column, the leftmost card or the rightmost."""
    if habit is Habit.DREW_EARLY:
        return [()]
    if habit in _RARE_HABITS:
        runs_to_the_end = ExactSearch(sight).runs_after().values()
        return [run for run in runs_to_the_end if not playable(after_run(sight, run))]
    heights = {card: len(column) for column in sight.columns for card in column}
    runs = []
    for choose in (lambda cards: max(cards, key=heights.__getitem__), _leftmost, _rightmost):
        run: Run = ()
        while cards := playable(after_run(sight, run)):
            run += (choose(cards),)
        runs.append(run)
    return runs


def _leftmost(cards: tuple[Card, ...]) -> Card:
    return cards[0]


def _rightmost(cards: tuple[Card, ...]) -> Card:
    return cards[-1]


def _late_positions(rules: Rules, chooser: random.Random) -> Iterator[Sight]:
    """Just after a draw, along winning lines, since a puzzle with a win in it is more rewarding."""
    while True:
        position = Position.dealt(tuple(chooser.sample(DECK, len(DECK))), rules)
        for move in winning_line(position) or ():
            is_small = (
                0 < len(position.stock) <= PUZZLE_STOCK and position.cards_left <= _MOST_CARDS
            )
            if is_small and position.playable and not position.chain:
                yield position.sight
            position = position.after(move)
