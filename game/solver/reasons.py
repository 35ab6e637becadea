"""The coach's choice in plain words. Every claim can be checked against the cards in sight."""

from typing import Final

from game.engine.cards import ACE, KING, Card, card_name, rank_name, rank_of
from game.engine.position import Sight
from game.engine.rules import Rules
from game.solver.counting import column_ranks, playable, spare_predecessors
from game.solver.evaluation import Evaluation

_NUMBER_WORDS: Final = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
)
_TALL: Final = 3


def reason_for(sight: Sight, evaluation: Evaluation) -> str:
    if evaluation.run:
        reason = f"Take the {card_name(evaluation.run[0])}: {_why_play(sight, evaluation)}."
    else:
        reason = f"Draw: {_why_draw(sight, evaluation)}."
    if not evaluation.clearing:
        return reason
    verdict = "A win looks out of reach" if evaluation.chance else "No win is left"
    return f"{reason} {verdict}, so clear what you can."


def _why_play(sight: Sight, evaluation: Evaluation) -> str:
    run = evaluation.run
    if len(run) == sum(map(len, sight.columns)):
        return "it wins the game" if len(run) == 1 else f"it starts {_run_of(run)} that wins"
    if len(run) > 1:
        gain = _gain(sight, run)
        return f"it starts {_run_of(run)}" + (f" and {gain}" if gain else "")
    column = next(column for column in sight.columns if run[0] in column)
    if len(column) == 1:
        return "it empties its column"
    uncovers = f"uncovers {_a(rank_of(column[-2]))}"
    others = (len(other) for other in sight.columns if other != column)
    if len(column) >= _TALL and len(column) > max(others):
        return f"it shortens the tallest column and {uncovers}"
    return f"it {uncovers}"


def _gain(sight: Sight, run: tuple[Card, ...]) -> str | None:
    """The most useful thing a run does, besides being long."""
    touched = [column for column in sight.columns if column and column[-1] in run]
    remains = [[card for card in column if card not in run] for column in touched]
    if sight.rules is not Rules.RELAXED:
        # Each plays on one rank only, so these are the hardest cards to clear.
        for rank in (KING, ACE):
            if cleared := sum(rank_of(card) == rank for card in run[1:]):
                return f"clears {_some(cleared, rank)}"
            if freed := sum(rank_of(column[-1]) == rank for column in remains if column):
                return f"frees {_some(freed, rank)}"
    if emptied := remains.count([]):
        return "empties a column" if emptied == 1 else f"empties {_NUMBER_WORDS[emptied]} columns"
    return None


def _why_draw(sight: Sight, evaluation: Evaluation) -> str:
    cards = playable(sight)
    if not cards:
        return f"no card plays on the {rank_name(rank_of(sight.waste))}"
    in_columns, spare = column_ranks(sight), spare_predecessors(sight)
    needs = [
        (spare[rank], rank, card)
        for card in cards
        for rank in in_columns
        if sight.rules.can_play(rank, rank_of(card))
    ]
    if needs:
        _, rank, card = min(needs)
        waiting = _a(rank) if in_columns[rank] > 1 else f"the {rank_name(rank)}"
        return f"keep the {card_name(card)} to play {waiting} on later"
    aim = "is likely to clear more cards" if evaluation.clearing else "gives a better chance"
    return f"waiting {aim} than playing now"


def _run_of(run: tuple[Card, ...]) -> str:
    return f"a run of {_NUMBER_WORDS[len(run)] if len(run) < len(_NUMBER_WORDS) else len(run)}"


def _a(rank: int) -> str:
    name = rank_name(rank)
    return f"an {name}" if name in {"Ace", "8"} else f"a {name}"


def _some(count: int, rank: int) -> str:
    return _a(rank) if count == 1 else f"{_NUMBER_WORDS[count]} {rank_name(rank)}s"
