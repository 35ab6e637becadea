"""What the name of a player or a club may hold, and which names look alike."""

import unicodedata
from functools import cache
from typing import Final

import regex
from confusable_homoglyphs.utils import load

from game.model.errors import BadMessageError

# Invisible characters that real writing needs, each only where it has an effect.
_NEEDED: Final = regex.compile(
    r"""
    (?<=\U0001F3F4) [\U000E0030-\U000E007A]{3,6} \U000E007F  # a region's flag, such as Scotland's
    | (?<=[\p{Emoji}\p{Han}\p{Mongolian}\p{Sm}]) \p{Variation_Selector}
    | (?<=[\p{L}\p{M}\p{Emoji}]) \p{Join_Control}  # Persian, the Indic scripts and emoji
    """,
    regex.VERBOSE,
)
# Unicode reserves room for future emoji, so those pass. The last three are symbols with no ink.
_INVISIBLE: Final = (
    r"(?!\p{Extended_Pictographic})"
    r"[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800\uFFFC\U0001D159]"
)
_NEEDED_OR_INVISIBLE: Final = regex.compile(f"({_NEEDED.pattern})|{_INVISIBLE}", regex.VERBOSE)
# What copying a name can bring along. U+202E is missing: without it, the name would read backwards.
_PASTED_SPACE: Final = regex.compile(r"[\t\n\r\u2028\u2029]")
_PASTED_MARK: Final = regex.compile(r"(?!\u202e)[\p{Bidi_Control}\xad\u200b\u2060\ufeff]")
_STACKED_MARKS: Final = regex.compile(r"\p{M}{5}")
# The longest emoji has 10.
_MOST_CODE_POINTS_IN_A_GRAPHEME: Final = 12
# Checked first, because normalising a long run of combining marks takes quadratic time.
_MOST_CODE_POINTS_TYPED: Final = 1000


def cleaned(text: str, longest: int) -> str | None:
    """The name as it will be shown, or None if the text is blank. ``longest`` is in graphemes."""
    if len(text) > _MOST_CODE_POINTS_TYPED:
        raise BadMessageError("name_too_long", most=longest)
    text = _PASTED_SPACE.sub(" ", text)
    # Marks with no name among them stay, and are refused: a blank would drop the present name.
    text = _PASTED_MARK.sub("", text).strip(" ") or text
    if visible_part(text) != text:
        raise BadMessageError("name_invisible")
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name:
        return None
    graphemes = regex.findall(r"\X", name)
    if len(graphemes) > longest:
        raise BadMessageError("name_too_long", most=longest)
    if not regex.search(r"[\p{L}\p{N}\p{P}\p{S}\p{Extended_Pictographic}]", name):
        raise BadMessageError("name_blank")
    if _STACKED_MARKS.search(name) or max(map(len, graphemes)) > _MOST_CODE_POINTS_IN_A_GRAPHEME:
        raise BadMessageError("name_accents")
    return name


def visible_part(text: str) -> str:
    return _NEEDED_OR_INVISIBLE.sub(lambda found: found[1] or "", text)


def skeleton(text: str) -> str:
    """Equal for texts that a reader would take for each other, as in Unicode's UTS 39.

    >>> skeleton("SAM") == skeleton("\N{CYRILLIC CAPITAL LETTER DZE}am") != skeleton("Sim")
    True
    """
    plain = unicodedata.normalize("NFKD", regex.sub(r"[\s\p{DI}]", "", text))
    lookalikes = _ascii_lookalikes()
    # Twice, since a capital and its small letter may resemble different things, as I and i do.
    return plain.translate(lookalikes).casefold().translate(lookalikes).replace("i", "l")


@cache
def _ascii_lookalikes() -> dict[int, str]:
    """Only this part of Unicode's table is kept: the whole takes 10 MB."""
    table = {ord("0"): "o", ord("1"): "l", ord("|"): "l"}
    for character, alikes in load("confusables.json").items():
        letters = [each["c"] for each in alikes if each["c"].isascii()]
        if letters and len(character) == 1 and not character.isascii():
            table[ord(character)] = letters[0]
    for letter in "ABCDEFGHIJKLMNOPQRSTUVWYZ":
        table[ord(unicodedata.lookup(f"LATIN LETTER SMALL CAPITAL {letter}"))] = letter.lower()
    return table
