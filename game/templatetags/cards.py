"""Cards drawn without JavaScript. static/js/lib/cards.js makes the same elements in the browser."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from game.engine.cards import Card, is_card
from game.web.wording.cards import card_name

register = template.Library()

_DECK = "img/deck.svg"
_CARD = '<span class="card {}" role="img" aria-label="{}">{}</span>'
_SVG = '<svg class="{}" viewBox="0 0 {}" preserveAspectRatio="{}" aria-hidden="true">{}</svg>'
# A small card has room for only the middle of an Ace and the upper half of a court.
_CROPS = {"A": ("is-ace", "xMidYMid slice"), **dict.fromkeys("JQK", ("is-court", "xMidYMin slice"))}


@register.simple_tag
def deck_meta() -> SafeString:
    """For the head of a page whose scripts make cards."""
    return format_html('<meta name="deck" content="{}">', static(_DECK))


@register.simple_tag
def deck_preload() -> SafeString:
    """Fetches the art beside the scripts. No `<link>` can preload what `<use>` needs."""
    return format_html('<svg display="none">{}</svg>', _use("S"))


@register.simple_tag
def card(code: Card) -> SafeString:
    if not is_card(code):
        raise ValueError(f"Not a card: {code!r}")
    rank, suit = code[0], code[1]
    marks = _use(f"rank-{rank}", "card-rank") + _use(suit, "card-suit")
    index = format_html(_SVG, "card-index", "100 50", "xMidYMid", marks)
    kind, fit = _CROPS.get(rank, ("", "xMidYMid"))
    face = format_html(_SVG, f"card-face {kind}", "60 112", fit, _use(f"face-{code}"))
    return format_html(_CARD, f"suit-{suit}", card_name(code), index + index + face)


@register.simple_tag
def card_back() -> SafeString:
    return format_html(_CARD, "card-back", gettext("Face-down card"), "")


def _use(part: str, name: str = "") -> SafeString:
    return format_html('<use class="{}" href="{}#{}"/>', name, static(_DECK), part)
