"""The play of the computer opponents below the coach. Nothing in it is random.

Each run is chosen from a Sight, so the order of the stock cannot matter. A bot's mistakes come
from what its style overlooks, and are the habits that the review names.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.cards import rank_of
from game.engine.position import DRAW, Move, Position, Sight, Status
from game.solver.answers import Run
from game.solver.estimate import estimate_table
from game.solver.exact import CARDS_PAYOFFS, rank_counts
from game.solver.states import STATE, cards_of_run, find_runs, run_buffer, state_of, state_space
from game.solver.styles import Style


def play_out(position: Position, style: Style) -> tuple[Move, ...]:
    moves: list[Move] = []
    while position.status is Status.PLAYING:
        run = choose_run(position.sight, style) if position.playable else ()
        can_draw = position.stock and len(run) < position.cards_left
        for move in (*run, DRAW) if can_draw else run:
            position = position.after(move)
            moves.append(move)
    return tuple(moves)


def choose_run(sight: Sight, style: Style) -> Run:
    """The plays before the next draw."""
    if sum(map(len, sight.columns)) <= style.plans_within:
        return _planned_run(sight)
    return _RunFinder(sight, style).choose()


def _planned_run(sight: Sight) -> Run:
    """The run that is estimated to leave the fewest cards, and of equal ones the longest."""
    space = state_space(sight.columns, sight.rules)
    runs = run_buffer(space)
    count = find_runs(space, runs, state_of(space, sight.columns), rank_of(sight.waste))
    values = estimate_table(space, rank_counts(sight), CARDS_PAYOFFS)[-1][runs.found[:count, STATE]]
    return cards_of_run(runs.found, count - 1 - int(values[::-1].argmax()), sight.columns)


class _Plan(NamedTuple):
    run: Run
    # The ranks of the waste card and of the run's cards.
    ranks: tuple[int, ...]
    # The height of each column after the run.
    heights: tuple[int, ...]


class _RunFinder:
    """Looks no further than the next draw."""

    def __init__(self, sight: Sight, style: Style) -> None:
        self._sight, self._style = sight, style

    def choose(self) -> Run:
        """Play one card of the best run in view, and look again, until the run's end is in view."""
        plan = _Plan((), (rank_of(self._sight.waste),), tuple(map(len, self._sight.columns)))
        while True:
            horizon = len(plan.run) + self._style.foresight
            best = max(self._plans_from(plan, horizon, set()), key=self._appeal)
            if len(best.run) < horizon:
                return best.run
            plan = next(each for each in self._plays(plan) if each.run == best.run[: len(each.run)])

    def _plans_from(self, plan: _Plan, horizon: int, seen: set[object]) -> Iterator[_Plan]:
        yield plan
        for each in self._plays(plan) if len(plan.run) < horizon else ():
            if (state := (each.heights, each.ranks[-2:])) not in seen:
                seen.add(state)
                yield from self._plans_from(each, horizon, seen)

    def _plays(self, plan: _Plan) -> Iterator[_Plan]:
        run, ranks, heights = plan
        overlooked = ranks[-2] if len(run) >= self._style.one_way_after else None
        for index, height in enumerate(heights):
            if height:
                rank = rank_of(card := self._sight.columns[index][height - 1])
                if rank != overlooked and self._sight.rules.can_play(rank, on=ranks[-1]):
                    lower = (*heights[:index], height - 1, *heights[index + 1 :])
                    yield _Plan((*run, card), (*ranks, rank), lower)

    def _appeal(self, plan: _Plan) -> tuple[int, int]:
        unevenness = sum(height**2 for height in plan.heights)
        return len(plan.run), -unevenness if self._style.minds_tall_columns else 0
