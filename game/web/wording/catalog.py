"""From a Message to a sentence."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Final, TypeAlias

import msgspec
from django.utils import translation

from game.engine.messages import Message
from game.web.wording.bidi import isolated

# For each code, a function of the message's parameters, or a lazily translated format string.
# A parameter that is itself a Message arrives as text.
Wording: TypeAlias = Mapping[str, Callable[..., str] | object]

_wording: Final[dict[str, Callable[..., str] | object]] = {}


def register(wording: Wording) -> None:
    if taken := [code for code, words in wording.items() if _wording.get(code, words) is not words]:
        raise ValueError(f"These message codes are worded twice: {taken}")
    _wording.update(wording)


def is_worded(code: str) -> bool:
    return code in _wording


def word(message: Message | str, language: str | None = None) -> str:
    """In the given language, or else the request's. A string, such as a chosen name, stays."""
    if isinstance(message, str):
        return message
    return _word(message, language or translation.get_language())


@cache
def encoder(language: str) -> msgspec.json.Encoder:
    """Writes JSON, with each Message in it as its text."""

    def text_of(message: Message) -> str:
        # A live page encodes the same names for each viewer, and hashing a message is slow.
        if language not in message.texts:
            message.texts[language] = _word(message, language)
        return message.texts[language]

    return msgspec.json.Encoder(enc_hook=text_of)


@lru_cache(maxsize=4096)
def _word(message: Message, language: str) -> str:
    words = _wording[message.code]
    params = {name: _parameter(value, language) for name, value in message.params.items()}
    with translation.override(language):
        return words(**params) if callable(words) else str(words).format(**params)


def _parameter(value: object, language: str) -> object:
    if isinstance(value, Message):
        return _word(value, language)
    return isolated(value) if type(value) is str else value
