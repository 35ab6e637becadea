"""Generated names, and what a chosen one may be."""

import hashlib
import re
import unicodedata
from collections.abc import Collection
from typing import Final, TypeAlias

from game.engine.messages import Message
from game.model.errors import BadMessageError
from game.store import players
from game.store.client import RedisClient

# A chosen name is text, and a generated one is worded at the edge.
Name: TypeAlias = str | Message

LONGEST: Final = 20

# A generated name is worked out from the player's id, so changing these lists renames players.
_ADJECTIVES: Final = """
    Amber Bold Brave Breezy Bright Brisk Calm Cheery Clever Cosy Dapper Daring Deft Dewy Eager
    Early Fair Fleet Gentle Glad Golden Handy Happy Hardy Honest Jaunty Jolly Keen Kind Lively
    Lofty Lucky Mellow Merry Mighty Misty Mossy Neat Nimble Noble Patient Plucky Proud Quick Quiet
    Rapid Ready Rosy Sandy Sharp Silver Snappy Spry Steady Sunny Swift Tidy True Trusty Warm Wily
    Windy Wise Witty
""".split()  # noqa: SIM905
_NOUNS: Final = """
    Badger Birdie Bunker Caddie Condor Crane Curlew Divot Driver Eagle Egret Fairway Falcon Fern
    Finch Fox Gorse Hare Hawk Heather Hedgehog Heron Ibis Kestrel Lapwing Lark Linnet Magpie
    Mallard Mashie Meadow Niblick Osprey Otter Owl Pennant Plover Puffin Putter Rabbit Robin
    Rowan Sparrow Swallow Tern Wedge Willow Wren
""".split()  # noqa: SIM905

# Persian, the Indic scripts and emoji cannot be written without these two format characters.
_JOINERS: Final = "\u200c\u200d"
_BLANK_LETTERS: Final = "\u115f\u1160\u2800\u3164\uffa0"
_FORBIDDEN_CATEGORIES: Final = ("Cc", "Cf", "Cs", "Co", "Zl", "Zp")
_MOST_MARKS_IN_A_ROW: Final = 4


def generated(player: str) -> Name:
    choice = int.from_bytes(hashlib.sha256(f"name {player}".encode()).digest()[:8])
    choice, adjective = divmod(choice, len(_ADJECTIVES))
    choice, noun = divmod(choice, len(_NOUNS))
    return f"{_ADJECTIVES[adjective]} {_NOUNS[noun]} {choice % 90 + 10}"


async def look_up(redis: RedisClient, player_ids: Collection[str]) -> dict[str, Name]:
    chosen = await players.chosen_names(redis, player_ids)
    return {player: chosen.get(player) or generated(player) for player in player_ids}


def cleaned(text: str) -> str | None:
    """The name as it will be shown, or None if the text is blank."""
    if any(_is_forbidden(character) for character in text):
        raise BadMessageError("name_invisible")
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name:
        return None
    # Accents and vowel signs ride on a letter, so they do not count towards the length.
    shape = "".join("m" if _rides(character) else "x" for character in name)
    if shape.count("x") > LONGEST:
        raise BadMessageError("name_too_long", most=LONGEST)
    if all(_rides(character) or character == " " for character in name):
        raise BadMessageError("name_blank")
    if re.search(f"m{{{_MOST_MARKS_IN_A_ROW + 1}}}", shape):
        raise BadMessageError("name_accents")
    return name


def _is_forbidden(character: str) -> bool:
    if character in _JOINERS:
        return False
    return character in _BLANK_LETTERS or unicodedata.category(character) in _FORBIDDEN_CATEGORIES


def _rides(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character).startswith("M")
