"""The translations that static/js/lib/i18n.js looks up: one script for each language."""

import gettext
import json
from pathlib import Path

from babel.messages import Catalog

from golfsite.translation.catalogues import read_catalogues
from golfsite.translation.extraction import extract_template


def write_script_catalogues(target: Path) -> None:
    """Write messages/LANGUAGE.js. Scripts load ahead of the cards, so it has only their texts."""
    wanted = extract_template("static")
    (target / "messages").mkdir()
    for language, catalogue in read_catalogues().items():
        table = json.dumps(translations(wanted, catalogue), ensure_ascii=False)
        (target / "messages" / f"{language}.js").write_text(f"self.MESSAGES = {table};\n", "utf-8")


def translations(wanted: Catalog, catalogue: Catalog) -> dict[str, str | dict[str, str]]:
    """The finished ones, by gettext's key for the English: any context and EOT, then the text."""
    table: dict[str, str | dict[str, str]] = {}
    for english in wanted:
        message = catalogue.get(english.id, english.context) if english.id else None
        if message is None or message.fuzzy or not message.string:
            continue
        prefix = f"{message.context}\x04" if message.context else ""
        if isinstance(message.string, str):
            table[f"{prefix}{message.id}"] = message.string
        elif all(message.string):
            table[f"{prefix}{message.id[0]}"] = _forms_by_category(message.string, catalogue)
    return table


def _forms_by_category(forms: tuple[str, ...] | list[str], catalogue: Catalog) -> dict[str, str]:
    """gettext numbers its plural forms, and Intl names them. The last form is the default."""
    assert catalogue.locale
    index_of, category_of = gettext.c2py(catalogue.plural_expr), catalogue.locale.plural_form
    indexes = {category_of(count): index_of(count) for count in range(102)}
    named = {name: forms[index] for name, index in indexes.items() if index < len(forms) - 1}
    return {"other": forms[-1]} | named
