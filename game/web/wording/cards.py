"""The names of cards, ranks and rulesets, in the active language."""

from django.utils.translation import gettext, pgettext

from game.engine.cards import SUITS, Card, rank_of
from game.engine.rules import Rules


def rank_name(rank: int) -> str:
    names = {
        1: pgettext("rank", "Ace"),
        11: pgettext("rank", "Jack"),
        12: pgettext("rank", "Queen"),
        13: pgettext("rank", "King"),
    }
    return names.get(rank, str(rank))


def card_name(card: Card) -> str:
    """The card as it is read aloud."""
    names = {
        "C": gettext("{rank} of clubs"),
        "D": gettext("{rank} of diamonds"),
        "H": gettext("{rank} of hearts"),
        "S": gettext("{rank} of spades"),
    }
    return names[card[1]].format(rank=rank_name(rank_of(card)))


def card_label(card: Card) -> str:
    """The card as its corner shows it, such as 10♥."""
    rank = "10" if card[0] == "T" else card[0]
    return rank + "♣♦♥♠"[SUITS.index(card[1])]


def rules_name(rules: Rules) -> str:
    names = {
        Rules.CLASSIC: gettext("Classic"),
        Rules.RELAXED: gettext("Relaxed"),
        Rules.STRICT: gettext("Strict"),
    }
    return names[rules]
