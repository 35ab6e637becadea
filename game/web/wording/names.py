"""Players' names."""

from typing import Final

from django.utils.translation import gettext_lazy as _

from game.web.wording.catalog import Wording

WORDING: Final[Wording] = {
    "name_invisible": _("A name cannot hold control, direction or invisible characters."),
    "name_too_long": _("A name can have at most {most} characters."),
    "name_blank": _("A name needs at least one letter, digit or symbol."),
    "name_accents": _("That name has too many accents on one letter."),
}
