"""The opponents' words. The five bots' names are the same in every language."""

from typing import Final

from django.utils.translation import gettext_lazy as _

from game.web.wording.catalog import Wording

_STYLES: Final = {
    "divot": _("Draws too early, and misses runs that turn back."),
    "bunker": _("Takes the first card that fits."),
    "wedge": _("Looks a few cards ahead, and leaves the tall columns."),
    "driver": _("Takes the longest run, and spends cards that it needs later."),
    "birdie": _("Plans ahead, but not from the start."),
    "coach": _("Weighs every draw that could come."),
}

WORDING: Final[Wording] = {
    "opponent_coach": _("The coach"),
    "opponent_style": lambda opponent: str(_STYLES[opponent]),
    "watch_after_end": _("An opponent’s game can be watched once you have finished that deal."),
    "no_such_opponent": _("There is no such opponent. Choose from: {ids}."),
}
