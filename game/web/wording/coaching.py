"""What the coach says while it works, and what it refuses."""

from typing import Final

from django.utils.translation import gettext_lazy as _

from game.web.wording import reasons
from game.web.wording.catalog import Wording

WORDING: Final[Wording] = {
    **reasons.WORDING,
    "nothing_to_hint": _("The game is over, so there is no move to suggest."),
    "review_after_end": _("A game can be reviewed once it is won or stuck."),
    "thinking": _("The coach is thinking"),
    "looking_at_stock": _("Looking at the stock"),
    "grading": _("Grading your moves"),
    "coach_plays": _("The coach plays the deal"),
    "finding_best": _("Finding the best line"),
    "looking_back": _("Looking back"),
}
