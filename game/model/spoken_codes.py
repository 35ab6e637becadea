"""Codes that are read aloud and copied by hand.

The alphabet has one of each group of characters that look or sound alike. Its size is prime, so the
check character at the end catches any one wrong character, and any two that are swapped.

>>> code = new(8, random.Random(1))
>>> grouped(code), has_valid_check(code)
('4P28-3JH5', True)
>>> normalised(" 4p2B 3jh-5. ") == code
True
"""

import random
import unicodedata
from typing import Final

ALPHABET: Final = "0123456789ACEFHJKMPRTWX"
GROUP: Final = 4

# The last ones are Cyrillic and Greek capitals, from a keyboard that was left in another layout.
_LOOK_ALIKES: Final = str.maketrans(
    "OQDIL|ZSGBN" + "\u0410\u0412\u0421\u0415\u041d\u041a\u041c\u041e\u0420\u0422\u0425",
    "0001112568M" + "A8CEHKM0PTX",
)


def new(length: int, source: random.Random) -> str:
    return with_check("".join(source.choice(ALPHABET) for _ in range(length - 1)))


def with_check(body: str) -> str:
    """``body`` has at most 21 characters, so that each place has a weight of its own."""
    return body + ALPHABET[_weighted_sum(body) % len(ALPHABET)]


def has_valid_check(code: str) -> bool:
    return set(code) <= set(ALPHABET) and with_check(code[:-1]) == code


def normalised(text: str) -> str:
    """Without spaces and punctuation, and with each look-alike replaced by the real character."""
    plain = unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES)
    return "".join(filter(str.isalnum, plain))


def grouped(code: str) -> str:
    return "-".join(code[start : start + GROUP] for start in range(0, len(code), GROUP))


def _weighted_sum(body: str) -> int:
    return sum(weight * ALPHABET.index(each) for weight, each in enumerate(body, 1))
