"""What a computer opponent sees and overlooks. ``bots`` plays in these styles."""

from dataclasses import dataclass

from game.engine.deals import COLUMN_CARDS


@dataclass(frozen=True, slots=True, kw_only=True)
class Style:
    """By default: the longest run, and of equal ones the leftmost."""

    # How many plays it thinks ahead.
    foresight: int = COLUMN_CARDS
    # Once a run has this many cards, it overlooks a play that turns back, as 7, 6, 7 does.
    one_way_after: int = COLUMN_CARDS
    # Whether, of equal runs, it takes the one from the tallest columns.
    minds_tall_columns: bool = False
    # With no more than this many cards in the columns, it also plans for the draws to come.
    plans_within: int = 0
