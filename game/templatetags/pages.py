"""Tags for the frame that every page shares."""

from dataclasses import dataclass
from typing import Final

from django import template
from django.http import HttpRequest
from django.template import Context, Node, NodeList
from django.template.base import Parser, Token
from django.utils.safestring import mark_safe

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


class _Capture(Node):
    """Not a simple_block_tag, which hides the blocks inside it from ``block.super``."""

    def __init__(self, name: str, nodelist: NodeList) -> None:
        self.name = name
        self.nodelist = nodelist

    def render(self, context: Context) -> str:
        context[self.name] = mark_safe(" ".join(self.nodelist.render(context).split()))
        return ""


@register.tag
def capture(parser: Parser, token: Token) -> Node:
    """``{% capture as name %}`` keeps rendered text, since a block can stand only once."""
    nodelist = parser.parse(("endcapture",))
    parser.delete_first_token()
    return _Capture(token.split_contents()[-1], nodelist)
