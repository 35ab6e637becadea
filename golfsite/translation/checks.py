"""What can be wrong with a catalogue."""

import re
from collections.abc import Iterator

from babel.messages import Catalog, Message

# Placeholders and tags. Templates insert a translation unescaped and format it with %, so a new
# straight quote, < or % counts too.
_TOKEN = re.compile(r"""\{\w*\}|%\(\w+\)[sd]|%%|<[^<>]*>|["<%{}]""")


def catalogue_problems(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    for held in catalogue:
        if held.id and template.get(held.id, held.context) is None:
            yield f"stale: {_describe(held)}"
    for wanted in template:
        if not wanted.id:
            continue
        message = catalogue.get(wanted.id, wanted.context)
        if message is None or _forms(message.id) != _forms(wanted.id):
            yield f"missing: {_describe(wanted)}"
        elif message.fuzzy:
            yield f"fuzzy: {_describe(message)}"
        elif not all(_forms(message.string)):
            yield f"untranslated: {_describe(message)}"
        elif mismatched := _mismatched_tokens(message):
            yield f"mismatched {' '.join(sorted(mismatched))}: {_describe(message)}"


def _mismatched_tokens(message: Message) -> set[str]:
    """A plural form needs what its English form has, and may use what either English form has."""
    english = [set(_TOKEN.findall(form)) for form in _forms(message.id)]
    mismatched: set[str] = set()
    for index, form in enumerate(_forms(message.string)):
        tokens = set(_TOKEN.findall(form))
        mismatched |= (english[-1 if index else 0] - tokens) | tokens.difference(*english)
    return mismatched


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _describe(message: Message) -> str:
    return repr(_forms(message.id)[0]) + (f" ({message.context})" if message.context else "")
