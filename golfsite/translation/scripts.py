"""Messages in JavaScript.

Each language gets its own copy of the scripts, with the translations inlined into the gettext
calls. A page then needs no catalogue, and downloads only the words of the modules that it loads.
"""

import gettext
import json
import re
from ast import literal_eval
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog

MessageId = str | tuple[str, str]

_LITERAL = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
# Comments are matched so that a call inside one is passed over, and so is a definition.
_CALL = re.compile(
    rf"""^\s*(?://|/?\*).* | function\ [np]?gettext\(
    | \b(?P<function>(?P<has_two>[np])?gettext)\(
      (?:\s*(?P<first>{_LITERAL})(?(has_two)\s*,\s*(?P<second>{_LITERAL}))(?=\s*[,)]))?""",
    re.VERBOSE | re.MULTILINE,
)


def _message(call: re.Match[str]) -> tuple[str | None, MessageId]:
    first = literal_eval(call["first"])
    if call["function"] == "gettext":
        return None, first
    second = literal_eval(call["second"])
    return (first, second) if call["function"] == "pgettext" else (None, (first, second))


def messages_in(source: str) -> Iterator[tuple[str | None, MessageId]]:
    """Each message, with its context."""
    return (_message(call) for call in _CALL.finditer(source) if call["first"])


def unreadable_calls(source: str) -> Iterator[int]:
    """The lines of calls whose message is not one plain literal, and so cannot be translated."""
    for call in _CALL.finditer(source):
        if call["function"] and not call["first"]:
            yield source.count("\n", 0, call.start()) + 1


def write_translated_scripts(source: Path, target: Path, catalogue: Catalog) -> None:
    for script in source.rglob("*.js"):
        copy = target / script.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(translate_script(script.read_text("utf-8"), catalogue), "utf-8")


def translate_script(source: str, catalogue: Catalog) -> str:
    def inline(call: re.Match[str]) -> str:
        if not call["first"]:
            return call[0]
        context, message_id = _message(call)
        message = catalogue.get(message_id, context)
        if message is None or message.fuzzy or not message.string:
            return call[0]
        arguments: list[object]
        if isinstance(message.string, str):
            arguments = ["", message.string] if context else [message.string]
        elif all(message.string):
            arguments = [_forms_by_category(message.string, catalogue), message.string[-1]]
        else:
            return call[0]
        return f"{call['function']}({json.dumps(arguments, ensure_ascii=False)[1:-1]}"

    return _CALL.sub(inline, source)


def _forms_by_category(forms: tuple[str, ...] | list[str], catalogue: Catalog) -> dict[str, str]:
    """gettext numbers its plural forms, and Intl names them. The last form is the default."""
    assert catalogue.locale
    index_of, category_of = gettext.c2py(catalogue.plural_expr), catalogue.locale.plural_form
    indexes = {category_of(count): index_of(count) for count in range(102)}
    return {name: forms[index] for name, index in indexes.items() if index < len(forms) - 1}
