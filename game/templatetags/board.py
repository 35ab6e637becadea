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
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_STATIC_IMPORT = re.compile(r'^import [^;]*"(\.[^"]+)";$', re.MULTILINE)


@register.filter
def board_title(start: Mapping[str, str]) -> str:
    rules = str(start.get("rules", "")).capitalize()
    match start["kind"]:
        case "deal":
            return f"Deal {start['deal']} ({rules})"
        case "daily":
            day = date.fromisoformat(str(start["date"]))
            return f"Daily deal, {day.day} {day:%B %Y} ({rules})"
        case "hole":
            return "A round of Golf Solitaire"
        case _:
            return "Golf Solitaire"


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
