"""What puzzles refuse."""

from typing import Final

from django.utils.translation import gettext_lazy as _

from game.web.wording.catalog import Wording

WORDING: Final[Wording] = {
    "puzzle_gone": _("This puzzle has already been answered or put aside. Go on to the next."),
    "no_puzzle_found": _(
        "Puzzles about this habit are rare, and none turned up this time. Try again."
    ),
    "no_such_habit": _("The address names a habit that the coach does not know."),
}
