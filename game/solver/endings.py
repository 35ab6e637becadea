"""Exact outcomes, for a choice made with few cards in the stock."""

from math import factorial
from typing import Final

from game.engine.messages import Message
from game.engine.position import Sight
from game.solver import counterfactuals, counting
from game.solver.answers import Goal, Habit, Run
from game.solver.exact import ExactSearch
from game.solver.facts import Choice, Fact

_MOST_STOCK: Final = 3


def last_cards(choice: Choice) -> Fact | None:
    """With at most one card to draw, all that each move clears is known."""
    sight, better = choice.sight, choice.better
    if len(sight.unseen) > 1:
        return None
    run, other = _to_the_end(sight, better), _to_the_end(sight, choice.at_best)
    if len(run) <= (most := len(other)):
        return None
    rival = (
        Message("rival_clears", rival=choice.rival, most=most)
        if choice.worse
        else Message("draw_clears", most=most)
    )
    if run == better:
        message, habit = Message("why_ending", run=run, then=rival), Habit.SHORT_RUN
    else:
        (drawn,) = sight.unseen
        message = Message("why_last_draw", drawn=drawn, run=run, then=rival)
        habit = Habit.SPENT_NEEDED if set(run) & set(choice.kept) else Habit.FEW_OPENINGS
    surplus = [card for card in run if card not in other][most - len(run) :]
    return Fact(message, habit, counterfactuals.other_rank(sight, *surplus))


def _to_the_end(sight: Sight, run: Run) -> Run:
    after = counting.after_run(sight, run)
    later = (counting.longest_run(after, drawn)[1:] for drawn in sight.unseen)
    return run + next(later, ())


def outcome(choice: Choice) -> Message | None:
    """What each move comes to with the best play, over every order of a small stock."""
    stock = len(choice.sight.unseen)
    if not 1 < stock <= _MOST_STOCK:
        return None
    search = ExactSearch(choice.sight)
    ends = [search.end_of(choice.better), search.end_of(choice.at_best)]
    if chances := search.values(ends, Goal.WIN):
        orders = factorial(stock)
        wins, other = (round(chances[end] * orders) for end in ends)
        if wins > other:
            return Message("outcome_wins", orders=orders, wins=wins, other=other)
    if cards := search.values(ends, Goal.FEWEST_CARDS):
        left, other_left = (round(abs(cards[end]), 1) for end in ends)
        if left < other_left:
            return Message("outcome_cards", left=left, other_left=other_left)
    return None
