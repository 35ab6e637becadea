"""Finds the keys, codes and links in text as people paste or type it.

>>> find("Join us (https://old.example/round/Ab3dEf6hIj9kLm2n).").paths
['/round/Ab3dEf6hIj9kLm2n/']
>>> find("Try 4p28 3jh5!").paths
['/round/4P283JH5/']
"""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import Final
from urllib.parse import unquote

from game.model import spoken_codes
from game.players.logins import KEY_LENGTH

LONGEST: Final = 1000

# Ordinary words pass the check character one time in 23, so only the likeliest runs are tried.
_MOST_TRIED: Final = 3
# The pages that have codes to read aloud, by the length of those.
_SPOKEN_PAGES: Final = {8: "round", 12: "club"}
_TRANSFER: Final = re.compile(r"/transfer/?#([0-9A-Za-z]+)|\b([0-9a-f]{32})\b")
_LINK: Final = re.compile(
    r"(/(?:round|club|replay|deal|daily)(?:/[\w-]+)+)/?(\?[\w=&-]*)?", re.ASCII
)
_WORD: Final = re.compile(r"(?:[^\W_]|\|)+")
_LONG_CODE: Final = re.compile(r"[0-9A-Za-z]{16}(?:[0-9A-Za-z]{4})?")
_PRINTED_KEY: Final = re.compile(r"\w{3,5}(?:-\w{3,5}){3,5}")


@dataclass(frozen=True, kw_only=True)
class Found:
    """Each list has the likeliest first."""

    transfer: str | None = None
    keys: list[str] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)
    # Looks like a key, though its length or its check character may be wrong.
    typed_key: str | None = None


def find(pasted: str) -> Found:
    # Mail scanners percent-encode links, and chat apps add invisible characters.
    text = unicodedata.normalize("NFKC", unquote(pasted))
    text = "".join(each for each in text if unicodedata.category(each) != "Cf")
    if transfer := _TRANSFER.search(text):
        return Found(transfer=transfer[1] or transfer[2])
    if link := _LINK.search(text):
        # Markdown's underscores and a sentence's dash can stick to the end.
        paths = dict.fromkeys([link[1], link[1].rstrip("_-")])
        return Found(paths=[f"{path}/{link[2] or ''}" for path in paths])
    words = _WORD.findall(text)
    long_codes = [word for word in words if _LONG_CODE.fullmatch(word)][:_MOST_TRIED]
    return Found(
        keys=_checked(words, [KEY_LENGTH]),
        paths=[
            *(f"/{page}/{code}/" for code in long_codes for page in ("round", "club", "replay")),
            *(f"/{_SPOKEN_PAGES[len(code)]}/{code}/" for code in _checked(words, _SPOKEN_PAGES)),
        ],
        typed_key=_typed_key(text, words),
    )


def _checked(words: list[str], lengths: Collection[int]) -> list[str]:
    """The runs of words that have one of the lengths and a valid check character."""
    spoken = list(map(spoken_codes.normalised, words))
    # Digits suggest a code, and small letters a word.
    doubts = [sum(each.islower() - each.isdigit() for each in word) for word in words]
    runs: dict[str, int] = {}
    for start in range(len(words)):
        for count, code in enumerate(accumulate(spoken[start : start + max(lengths)]), 1):
            if len(code) in lengths:
                runs.setdefault(code, sum(doubts[start : start + count]))
    likeliest_first = sorted(runs, key=runs.__getitem__)
    return list(islice(filter(spoken_codes.has_valid_check, likeliest_first), _MOST_TRIED))


def _typed_key(text: str, words: list[str]) -> str | None:
    printed = _PRINTED_KEY.search(text)
    typed = "".join(_WORD.findall(printed[0]) if printed else words)
    # A code of mixed case is an older club's, and text with no digit is a sentence.
    is_like_a_key = any(map(str.isdigit, typed)) and (typed.isupper() or typed[1:].islower())
    return typed if is_like_a_key and abs(len(typed) - KEY_LENGTH) <= spoken_codes.GROUP else None
