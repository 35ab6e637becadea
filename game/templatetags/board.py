"""What the board page needs from the server besides its cards."""

from collections.abc import Mapping
from datetime import date

from django import template
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext_lazy

register = template.Library()

_RULES_NAMES = {
    "classic": pgettext_lazy("rules", "Classic"),
    "relaxed": pgettext_lazy("rules", "Relaxed"),
    "strict": pgettext_lazy("rules", "Strict"),
}


@register.filter
def board_title(start: Mapping[str, str]) -> str:
    rules = _RULES_NAMES.get(start.get("rules", ""))
    match start["kind"]:
        case "deal":
            return gettext("Deal %(deal)s (%(rules)s)") % {"deal": start["deal"], "rules": rules}
        case "daily":
            day = date_format(date.fromisoformat(start["date"]), gettext("j F Y"))
            return gettext("Daily deal, %(day)s (%(rules)s)") % {"day": day, "rules": rules}
        case "hole":
            return gettext("A round of Golf Solitaire")
        case _:
            return gettext("Golf Solitaire")
