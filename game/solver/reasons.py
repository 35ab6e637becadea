"""Why one run is better than another. The search decides; these only describe its choice."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from game.engine.cards import DECK, Card, rank_of
from game.engine.messages import Message
from game.engine.position import Sight
from game.solver import facts
from game.solver.answers import Habit, Run
from game.solver.counting import legal_moves
from game.solver.evaluation import Evaluation
from game.solver.facts import Choice


class Comparison(NamedTuple):
    fact: Message
    habit: Habit | None


# The most decisive first: what loses by counting, then large differences, then small ones.
_FACTS: Final[tuple[tuple[Callable[[Choice], Message | None], Habit], ...]] = (
    (partial(facts.spends_needed_card, most_spare=-1), Habit.SPENT_NEEDED),
    (facts.strands_card, Habit.LEFT_HARD_CARD),
    (partial(facts.runs_longer, by=2), Habit.SHORT_RUN),
    (partial(facts.spends_needed_card, most_spare=0), Habit.SPENT_NEEDED),
    (facts.clears_hard_card, Habit.LEFT_HARD_CARD),
    (partial(facts.runs_longer, by=1), Habit.SHORT_RUN),
    (partial(facts.spends_needed_card, most_spare=1), Habit.SPENT_NEEDED),
    (facts.taller_twin, Habit.WRONG_TWIN),
    (partial(facts.more_openings, by=2), Habit.FEW_OPENINGS),
    (facts.lowers_tallest, Habit.LEFT_TALL_COLUMN),
    (facts.digs_into_tall_column, Habit.LEFT_TALL_COLUMN),
    (partial(facts.spends_needed_card, most_spare=2), Habit.SPENT_NEEDED),
)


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
    """``worse_at_best`` is the best run that starts like ``worse``.

    A fact must count against both, or it would blame the first move for a later one.
    """
    if not worse:
        code = "why_wins" if _wins(sight, better) else "why_before_drawing"
        return Comparison(Message(code, count=len(better)), Habit.DREW_EARLY)
    played, at_best = Choice(sight, better, worse), Choice(sight, better, worse_at_best or worse)
    found = (
        Comparison(fact, habit)
        for find, habit in _FACTS
        if (fact := find(played)) and find(at_best)
    )
    fact, habit = next(found, Comparison(Message("why_deep", rival=worse[0]), None))
    if _wins(sight, better):
        fact = Message("why_wins", count=len(better))
    is_twin = bool(better) and rank_of(better[0]) == rank_of(worse[0])
    return Comparison(fact, Habit.WRONG_TWIN if is_twin else habit)


def _wins(sight: Sight, run: Run) -> bool:
    return len(run) == sum(map(len, sight.columns))
