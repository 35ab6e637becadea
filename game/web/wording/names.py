"""Players' names."""

from typing import Final

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.web.wording.catalog import Wording


def _generated_name(adjective: int, noun: int, number: int) -> str:
    # Translators: for made-up names. Keep the order, and make each word short and different. Give
    # a form for each gender, split by "/", as in "Flinker/Flinke/Flinkes", or one form for all.
    adjectives = gettext(
        "Amber, Bold, Brave, Breezy, Bright, Brisk, Calm, Cheery, Clever, Cosy, Dapper, Daring, "
        "Deft, Dewy, Eager, Early, Fair, Fleet, Gentle, Glad, Golden, Handy, Happy, Hardy, "
        "Honest, Jaunty, Jolly, Keen, Kind, Lively, Lofty, Lucky, Mellow, Merry, Mighty, Misty, "
        "Mossy, Neat, Nimble, Noble, Patient, Plucky, Proud, Quick, Quiet, Rapid, Ready, Rosy, "
        "Sandy, Sharp, Silver, Snappy, Spry, Steady, Sunny, Swift, Tidy, True, Trusty, Warm, "
        "Wily, Windy, Wise, Witty"
    )
    # Translators: for made-up names. Keep the order. A noun takes an adjective's first form, unless
    # "/2" or "/3" after it names another, as in "Dachs, Eule/2, Kaninchen/3".
    nouns = gettext(
        "Badger, Birdie, Bunker, Caddie, Condor, Crane, Curlew, Divot, Driver, Eagle, Egret, "
        "Fairway, Falcon, Fern, Finch, Fox, Gorse, Hare, Hawk, Heather, Hedgehog, Heron, Ibis, "
        "Kestrel, Lapwing, Lark, Linnet, Magpie, Mallard, Mashie, Meadow, Niblick, Osprey, Otter, "
        "Owl, Pennant, Plover, Puffin, Putter, Rabbit, Robin, Rowan, Sparrow, Swallow, Tern, "
        "Wedge, Willow, Wren"
    )
    word, _slash, gender = _item(nouns, noun).partition("/")
    forms = _item(adjectives, adjective).split("/")
    form = forms[min(int(gender) if gender.isdecimal() else 1, len(forms)) - 1]
    # Translators: a made-up name, such as "Breezy Heron 42". Keep the number last.
    pattern = gettext("{adjective} {noun} {number}")
    return pattern.format(adjective=form, noun=word, number=number)


def _item(words: str, index: int) -> str:
    """A translation with too few words still names everyone."""
    items = words.split(",")
    return items[index % len(items)].strip()


WORDING: Final[Wording] = {
    "generated_name": _generated_name,
    "numbered_name": "{name} #{number}",
    "name_invisible": _("A name cannot hold control, direction or invisible characters."),
    "name_too_long": _("A name can have at most {most} characters."),
    "name_blank": _("A name needs at least one letter, digit or symbol."),
    "name_accents": _("That name has too many accents on one letter."),
    "name_locked": _("The site’s host has locked your name, so it cannot be changed."),
    "name_reserved": _("The site uses that word on its own tables. Choose another name."),
}
