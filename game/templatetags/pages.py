"""Tags for the frame that every page shares."""

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template import Context, Node, NodeList
from django.template.base import Parser, Token
from django.templatetags.static import static
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from game.web.views.links import absolute_url

register = template.Library()


def _request(context: Context) -> HttpRequest | None:
    """The error pages render without one, since a bad Host header may be the error."""
    request: HttpRequest | None = getattr(context, "request", None)
    return request


@register.simple_tag(takes_context=True)
def absolute(context: Context, path: str = "") -> str:
    """The public address of a path; by default, of this page."""
    request = _request(context)
    return absolute_url(request, path or request.path) if request else path


@register.simple_tag
def has_service_worker() -> bool:
    return bool(settings.GOLF_SERVICE_WORKER)


@register.simple_tag
def script_catalogue() -> str:
    """The address of the scripts' translations into the page's language."""
    return static(f"messages/{get_language()}.js")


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
