"""Facts that a player can check, each counting for one run and against another."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest
from typing import Final, NamedTuple

from game.engine.cards import Card, rank_of
from game.engine.messages import Message
from game.engine.position import Sight
from game.solver import counterfactuals, counting
from game.solver.answers import Habit, Run

# A card is hard to clear with no more than this many cards left to be played on.
_FEW: Final = 4
# A player is not asked to follow more of a later run than this.
_LATER_CARDS: Final = 6


class Fact(NamedTuple):
    """``otherwise`` is the sight, changed so that the fact no longer holds."""

    message: Message
    habit: Habit
    otherwise: Sight


@dataclass(frozen=True)
class Choice:
    """Two runs from one sight. ``at_best`` is the best run that starts like ``worse``.

    A fact must count against both, or it would blame the first move for a later one.
    """

    sight: Sight
    better: Run
    worse: Run
    at_best: Run

    @property
    def rival(self) -> Card:
        return self.worse[0]

    @cached_property
    def after_better(self) -> Sight:
        return counting.after_run(self.sight, self.better)

    @cached_property
    def after_worse(self) -> Sight:
        return counting.after_run(self.sight, self.worse)

    @cached_property
    def after_at_best(self) -> Sight:
        return counting.after_run(self.sight, self.at_best)

    @cached_property
    def gained(self) -> Run:
        """The cards that only the better run clears."""
        return tuple(card for card in self.better if card not in self.worse + self.at_best)

    @cached_property
    def kept(self) -> Run:
        """The cards that only the better run leaves."""
        return tuple(c for c in self.worse if c in self.at_best and c not in self.better)

    def uncovered_by_rival(self, card: Card) -> Sight:
        """The sight if the rival's run uncovered this card, and the better run did not."""
        if not self.kept:
            return counterfactuals.other_rank(self.sight, card)
        column = next(column for column in self.sight.columns if self.kept[0] in column)
        cover = next(each for each in column if each in self.kept)
        return counterfactuals.moved_under(self.sight, card, cover)

    def spares(self, rank: int) -> tuple[int, int]:
        """How many spare cards a rank has to be played on: after the better run, and else."""
        others = (counting.spare(end, rank) for end in (self.after_worse, self.after_at_best))
        return counting.spare(self.after_better, rank), max(others)


def longer_run(choice: Choice) -> Iterator[Fact]:
    """The better run is longer than any that starts with the rival."""
    run, most = choice.better, len(counting.longest_run(choice.sight, choice.rival))
    if len(run) <= most:
        return
    said = {"run": run, "rival": choice.rival, "most": most}
    covered = [c for c in choice.gained if counting.cover_of(choice.sight, c) in choice.gained]
    if covered:
        message = Message("why_uncovers_run", under=covered[0], **said)
        yield Fact(message, Habit.SHORT_RUN, choice.uncovered_by_rival(covered[0]))
    otherwise = counterfactuals.other_rank(choice.sight, run[most])
    yield Fact(Message("why_longer", **said), Habit.SHORT_RUN, otherwise)


def uncovered_cards(choice: Choice) -> Iterator[Fact]:
    """The better run uncovers a card that a draw would let the player take."""
    sight = choice.sight
    for card in counting.exposed(choice.after_better):
        if counting.cover_of(sight, card) not in choice.gained:
            continue
        said = {"under": card, "rival": choice.rival}
        fitting = sorted(sight.unseen.intersection(counting.predecessors(sight, rank_of(card))))
        if len(later := _later_run(choice, card)) > 2:
            message = Message("why_uncovers", drawn=later[0], run=later[1:], **said)
        elif fitting:
            message = Message("why_uncovers_play", draws=tuple(fitting), **said)
        else:
            continue
        yield Fact(message, Habit.FEW_OPENINGS, choice.uncovered_by_rival(card))


def kept_links(choice: Choice) -> Iterator[Fact]:
    """The better run keeps a card that would carry a later run on to other cards."""
    for card in choice.kept:
        if later := _later_run(choice, card):
            message = Message("why_keeps_link", spent=card, drawn=later[0], run=later[1:])
            linked = next(c for c in later[later.index(card) :] if c not in choice.at_best)
            otherwise = counterfactuals.other_rank(choice.sight, linked)
            yield Fact(message, Habit.SPENT_NEEDED, otherwise)


def _later_run(choice: Choice, card: Card) -> Run:
    """A card of the stock and a run from it through ``card``, or nothing.

    From ``card`` on, it clears cards that the same draw would leave after the rival's run.
    """
    in_stock = Counter(map(rank_of, choice.sight.unseen))
    found: dict[Run, int] = {}
    for drawn in counting.one_of_each_rank(choice.sight.unseen):
        run = counting.longest_run(choice.after_better, drawn)
        other = counting.longest_run(choice.after_at_best, drawn)
        shown = run[: 1 + _LATER_CARDS]
        if card in shown and len(run) > len(other):
            gain = set(shown[shown.index(card) :]) - {*other, *choice.at_best}
            if gain:
                found[shown] = len(gain) * in_stock[rank_of(drawn)]
    return max(found, key=found.__getitem__, default=())


def needed_cards(choice: Choice) -> Iterator[Fact]:
    """The worse run spends a card that others could be played on. The scarcest come first."""
    after = choice.after_better
    pairs = [
        (spent, rank) for spent in choice.kept for rank in counting.successor_ranks(after, spent)
    ]
    for spent, rank in sorted(pairs, key=lambda pair: choice.spares(pair[1])[1]):
        spare, other = choice.spares(rank)
        waiting = tuple(
            card
            for card in counting.cards_of_rank(after, rank)
            if other < spare and card not in choice.worse and counting.can_reach(after, card, spent)
        )
        if waiting:
            count = len(counting.predecessors(choice.after_worse, rank))
            code = "why_keeps_scarce" if 0 < count <= _FEW else "why_keeps"
            code = code if count else "why_keeps_last"
            message = Message(code, spent=spent, waiting=waiting, count=count)
            otherwise = counterfactuals.other_rank(choice.sight, *waiting)
            yield Fact(message, Habit.SPENT_NEEDED, otherwise)


def hard_cards(choice: Choice) -> Iterator[Fact]:
    """The better run clears a card that has few or none left to be played on."""
    for card in counting.one_of_each_rank(choice.gained):
        rank = rank_of(card)
        spare, other = choice.spares(rank)
        count = len(counting.predecessors(choice.after_worse, rank))
        is_last = not counting.cards_of_rank(choice.after_better, rank)
        if count <= _FEW and (other < spare or is_last):
            code = "why_hard_card" if count else "why_strands"
            message = Message(code, hard=card, rival=choice.rival, count=count)
            otherwise = counterfactuals.more_to_play_on(choice.sight, card)
            yield Fact(message, Habit.LEFT_HARD_CARD, otherwise)


def tall_column(choice: Choice) -> Iterator[Fact]:
    """The better run takes a card from a taller column than any that only the rival's takes."""
    depth = {card: at for column in choice.sight.columns for at, card in enumerate(column)}
    if not choice.gained or not choice.kept:
        return
    deep, shallow = (max(run, key=depth.__getitem__) for run in (choice.gained, choice.kept))
    # One card more is worth telling only of the two moves themselves.
    margin = 1 if (deep, shallow) == (choice.better[0], choice.rival) else 2
    if depth[deep] >= depth[shallow] + margin:
        message = Message(
            "why_digs", card=deep, count=depth[deep], spent=shallow, other=depth[shallow]
        )
        otherwise = counterfactuals.evened_depths(choice.sight, deep, shallow)
        yield Fact(message, Habit.LEFT_TALL_COLUMN, otherwise)


def buried_cards(choice: Choice) -> Iterator[Fact]:
    """The better run comes nearer to a covered card that has few left to be played on."""
    sight, after = choice.sight, choice.after_better
    buried = [
        (len(counting.predecessors(after, rank_of(card))), card)
        for column, left in zip(sight.columns, after.columns, strict=True)
        if set(column) & set(choice.gained)
        for card in left
    ]
    for count, card in sorted(buried):
        if count < _FEW and counting.can_reach(after, card):
            code = "why_uncovers_hard" if card in counting.exposed(after) else "why_digs_for"
            message = Message(code, hard=card, count=count)
            yield Fact(message, Habit.LEFT_HARD_CARD, choice.uncovered_by_rival(card))


def candidates(choice: Choice) -> Iterator[Fact]:
    """One fact of each kind, the easiest to see first, then a second of each, and so on."""
    kinds = (
        longer_run,
        uncovered_cards,
        needed_cards,
        kept_links,
        tall_column,
        buried_cards,
        hard_cards,
    )
    return filter(None, chain.from_iterable(zip_longest(*(kind(choice) for kind in kinds))))
