"""A player's text among the site's own. static/js/lib/bidi.js does the same in the browser."""

from typing import Final

import regex

_RIGHT_TO_LEFT: Final = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")


def isolated(text: str) -> str:
    """The plain-text form of ``<bdi>``: right-to-left text cannot reorder what stands beside it.

    Other text needs no marks, since all the site's languages run from left to right.
    """
    if _RIGHT_TO_LEFT.search(text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text
