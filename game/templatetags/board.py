"""What the board page needs from the server besides its cards."""

import posixpath
import re
from collections.abc import Mapping
from datetime import date
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.formats import date_format
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext_lazy

register = template.Library()

_STATIC_IMPORT = re.compile(r'^import [^;]*"(\.[^"]+)";$', re.MULTILINE)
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


@register.simple_tag
def preload_imports(entry: str) -> SafeString:
    """Name every module that a script imports, so that the browser fetches them all at once.

    Their priority is low so that the style sheets, which hold up the first paint, go first.
    """
    paths = ((static(path),) for path in sorted(_imports_of(entry)))
    return format_html_join("\n", '<link rel="modulepreload" href="{}" fetchpriority="low">', paths)


@cache
def _imports_of(module: str) -> frozenset[str]:
    source = Path(str(finders.find(module))).read_text(encoding="utf-8")
    folder = posixpath.dirname(module)
    direct = [posixpath.normpath(f"{folder}/{path}") for path in _STATIC_IMPORT.findall(source)]
    return frozenset(direct).union(*map(_imports_of, direct))
