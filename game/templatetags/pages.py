"""Tags for the frame that every page shares."""

from dataclasses import dataclass
from typing import Final

from django import template
from django.http import HttpRequest
from django.template import Context
from django.utils.safestring import SafeString, mark_safe

from game.views.links import absolute_url

register = template.Library()

# Each link, then the other addresses that belong under it.
_SECTIONS: Final[dict[str, tuple[str, tuple[str, ...]]]] = {
    "Play": ("/", ("/deal/", "/game/", "/review/")),
    "Daily": ("/daily/", ("/daily/",)),
    "Round": ("/round/", ("/round/",)),
    "Guide": ("/how-to-play/", ("/faq/",)),
    "Stats": ("/stats/", ("/transfer/",)),
}


@dataclass(frozen=True)
class Link:
    label: str
    path: str
    current: str


def _request(context: Context) -> HttpRequest | None:
    """The error pages render without one, since a bad Host header may be the error."""
    request: HttpRequest | None = getattr(context, "request", None)
    return request


@register.simple_tag(takes_context=True)
def navigation(context: Context) -> list[Link]:
    """The site's links, with the value of ``aria-current`` for each."""
    request = _request(context)
    here = request.path if request else ""
    return [
        Link(label, path, "page" if here == path else "true" if here.startswith(under) else "")
        for label, (path, under) in _SECTIONS.items()
    ]


@register.simple_tag(takes_context=True)
def absolute(context: Context, path: str = "") -> str:
    """The public address of a path; by default, of this page."""
    request = _request(context)
    return absolute_url(request, path or request.path) if request else path


@register.simple_block_tag
def capture(content: str) -> SafeString:
    """Keep rendered text in a variable, because a block can stand only once in a template."""
    return mark_safe(" ".join(content.split()))
