"""The site's five sections, and the pages within each."""

import re
from dataclasses import dataclass
from typing import Final

from django import template
from django.conf import settings
from django.template import Context
from django.utils.text import capfirst
from django.utils.translation import (
    get_language,
    get_language_from_path,
    get_language_info,
    pgettext_lazy,
)

from game.web.views.languages import TRANSLATED_PATHS, alternates

register = template.Library()


@dataclass(frozen=True)
class Page:
    label: object
    path: str
    # A regular expression for the starts of other addresses that belong to this page.
    others: str = ""

    def covers(self, path: str) -> bool:
        is_below = self.path != "/" and path.startswith(self.path)
        return path == self.path or is_below or bool(self.others and re.match(self.others, path))


@dataclass(frozen=True)
class Link:
    label: object
    path: str
    aria_current: str


_PLAY = pgettext_lazy("navigation, 8 letters at most", "Play")
_DAILY = pgettext_lazy("navigation, 8 letters at most", "Daily")

# A section's entry leads to its first page.
_SECTIONS: Final = (
    (_PLAY, (Page(_PLAY, "/", "/(deal|game|replay|watch)/|/review/[^/]+/$"),)),
    (_DAILY, (Page(_DAILY, "/daily/"), Page(pgettext_lazy("tab", "Clubs"), "/club/"))),
    (
        pgettext_lazy("navigation, 8 letters at most", "Rounds"),
        (
            Page(pgettext_lazy("tab", "Rounds"), "/round/"),
            Page(pgettext_lazy("tab", "Opponents"), "/opponents/"),
            Page(pgettext_lazy("tab", "Enter a code"), "/enter/"),
        ),
    ),
    (
        pgettext_lazy("navigation, 11 letters at most", "Progress"),
        (
            Page(pgettext_lazy("tab", "Statistics"), "/stats/"),
            Page(pgettext_lazy("tab", "History"), "/history/"),
            Page(pgettext_lazy("tab", "Keep"), "/keep/", "/transfer/"),
        ),
    ),
    (
        pgettext_lazy("navigation, 9 letters at most", "Learn"),
        (
            Page(pgettext_lazy("tab", "Lessons"), "/learn/"),
            Page(pgettext_lazy("tab", "Rules"), "/how-to-play/"),
            Page(pgettext_lazy("tab", "Puzzles"), "/puzzles/", "/review/[^/]+/try/"),
            Page(pgettext_lazy("tab", "FAQ"), "/faq/"),
        ),
    ),
)


def _split_path(context: Context) -> tuple[str, str]:
    """This page's language prefix, if any, and the rest. Error pages have no request."""
    request = getattr(context, "request", None)
    path: str = request.path if request else ""
    language = get_language_from_path(path)
    prefix = f"/{language}" if language else ""
    return prefix, path.removeprefix(prefix)


@register.simple_tag(takes_context=True)
def link_to(context: Context, path: str) -> str:
    """From /de/how-to-play/, the link to /faq/ is /de/faq/."""
    return _split_path(context)[0] + path if path in TRANSLATED_PATHS else path


def _link(context: Context, label: object, pages: tuple[Page, ...]) -> Link:
    here, path = _split_path(context)[1], pages[0].path
    is_within = any(page.covers(here) for page in pages)
    current = "page" if here == path else "true" if is_within else ""
    return Link(label, link_to(context, path), current)


@register.simple_tag(takes_context=True)
def section_links(context: Context) -> list[Link]:
    return [_link(context, label, pages) for label, pages in _SECTIONS]


@register.simple_tag(takes_context=True)
def page_links(context: Context) -> list[Link]:
    """The pages of this page's section, unless it has only one."""
    here = _split_path(context)[1]
    for _, pages in _SECTIONS:
        if len(pages) > 1 and any(page.covers(here) for page in pages):
            return [_link(context, page.label, (page,)) for page in pages]
    return []


@dataclass(frozen=True)
class LanguageChoice:
    code: str
    name: str
    is_current: bool
    # This page's address in that language, if it has one.
    path: str


@register.simple_tag(takes_context=True)
def language_choices(context: Context) -> list[LanguageChoice]:
    here = _split_path(context)[1]
    return [
        LanguageChoice(
            code,
            str(capfirst(get_language_info(code)["name_local"])),
            is_current=code == get_language(),
            path=f"/{code}{here}" if here in TRANSLATED_PATHS else "",
        )
        for code, _ in settings.LANGUAGES
    ]


@register.simple_tag(takes_context=True)
def language_alternates(context: Context) -> dict[str, str]:
    return alternates(_split_path(context)[1])
