"""Why one run is better than another. The search decides; these only describe its choice."""

import math
from itertools import chain, islice
from typing import Final, NamedTuple

from game.engine.cards import DECK, Card, rank_of
from game.engine.messages import Message
from game.engine.position import DRAW, Move, Sight
from game.solver import counterfactuals, endings
from game.solver.answers import Habit, Run
from game.solver.cards_left import CardsLeft
from game.solver.counting import legal_moves
from game.solver.evaluation import Evaluation
from game.solver.facts import Choice, Fact, candidates
from game.solver.moves import MoveEvaluator

# Each fact that is tested takes a table of the columns' states, so a full board tests few.
_STATES_TO_SEARCH: Final = 1_200_000
_MOST_FACTS: Final = 6


class Comparison(NamedTuple):
    fact: Message
    habit: Habit | None


def reason(evaluation: Evaluation, why: Message) -> Message:
    """The move, the fact behind it, and a warning if the aim is no longer to win."""
    action = first_move(evaluation.run)
    if not evaluation.clearing:
        return Message("reason", action=action, why=why)
    aim = Message("win_unlikely" if evaluation.chance else "no_win_left")
    return Message("reason", action=action, why=why, aim=aim)


def named(message: Message) -> tuple[Card, ...]:
    """The cards that a reason names, each once, after its opening "Take the …"."""
    cards: list[Card] = []
    for name, value in message.params.items():
        if isinstance(value, Message):
            cards += () if name in {"action", "where"} else named(value)
        else:
            values = value if isinstance(value, tuple) else (value,)
            cards += (each for each in values if each in DECK)
    return tuple(dict.fromkeys(cards))


def first_move(run: Run) -> Message:
    return Message("take", card=run[0]) if run else Message("draw")


def without_comparing(sight: Sight, run: Run) -> Message | None:
    """The reason for a run that wins at once or has no rival."""
    if _wins(sight, run):
        return Message("why_wins", count=len(run))
    if len(legal_moves(sight)) > 1:
        return None
    return Message("why_only_move" if run else "why_nothing_plays")


def close(rival: Run) -> Message:
    return Message("why_close", rival=rival[0]) if rival else Message("why_close_to_draw")


def compare(sight: Sight, better: Run, worse: Run, worse_at_best: Run | None = None) -> Comparison:
    """``worse_at_best`` is the best run that starts like ``worse``."""
    choice = Choice(sight, better, worse, worse_at_best or worse)
    fact = deciding_fact(choice)
    message, habit = fact[:2] if fact else (Message("why_deep", rival=choice.rival), None)
    if _wins(sight, better):
        message = Message("why_wins", count=len(better))
    elif outcome := endings.outcome(choice):
        message = Message(message.code, **message.params, then=outcome) if fact else outcome
    if not worse:
        habit = Habit.DREW_EARLY
    elif better and rank_of(better[0]) == rank_of(worse[0]):
        habit = Habit.WRONG_TWIN
    return Comparison(message, habit)


def deciding_fact(choice: Choice) -> Fact | None:
    """The first fact without which the better move has no lead.

    If no single fact decides, it is a much longer run, or else the one that cuts the lead most.
    """
    if ending := endings.last_cards(choice):
        return ending
    if not choice.worse:
        otherwise = counterfactuals.other_rank(choice.sight, choice.better[0])
        return Fact(Message("why_before_drawing", run=choice.better), Habit.DREW_EARLY, otherwise)
    states = math.prod(len(column) + 1 for column in choice.sight.columns)
    facts = islice(candidates(choice), min(_STATES_TO_SEARCH // states, _MOST_FACTS))
    first, second = next(facts, None), next(facts, None)
    if first is None or second is None:
        return first
    moves = (choice.better[0] if choice.better else DRAW, choice.rival)
    leads = []
    for fact in chain((first, second), facts):
        if (lead := _lead(fact.otherwise, moves)) <= 0:
            return fact
        leads.append((lead, fact))
    if first.habit is Habit.SHORT_RUN and len(choice.better) > len(choice.at_best) + 2:
        return first
    return min(leads, key=lambda each: each[0])[1]


def _lead(sight: Sight, moves: tuple[Move, Move]) -> float:
    """How far the first move is ahead: as a share of the chance or, with no win, in cards."""
    chance, rivals = MoveEvaluator(sight).estimated_chances(sight, moves)
    if chance or rivals:
        return (chance - rivals) / max(chance, rivals)
    left, rivals = CardsLeft().after_each(sight, moves)
    return rivals - left


def _wins(sight: Sight, run: Run) -> bool:
    return len(run) == sum(map(len, sight.columns))
