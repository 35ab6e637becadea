"""A pseudo-language: every message with its letters turned Greek, so any Latin word has escaped.

It is filed as Greek, which also gives Greek dates from Django and from Intl.
"""

import re
import string
from datetime import UTC, datetime

from golfsite.translation.catalogues import read_catalogue, update_catalogue, write_catalogue
from golfsite.translation.extraction import extract_template

LANGUAGE = "el"
_GREEK = "αβψδεφγηιξκλμνοπϙρστθωϝχυζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
_KEPT = re.compile(r"(\{\w+\}|%\(\w+\)[sd]|<[^<>]*>|&\w+;)")


def pseudo(text):
    parts = _KEPT.split(text)
    return "".join(
        part if index % 2 else part.translate(_LETTERS) for index, part in enumerate(parts)
    )


def write_pseudo_catalogue(folder):
    path = folder / f"{LANGUAGE}.po"
    update_catalogue(path, extract_template())
    catalogue = read_catalogue(path)
    # Otherwise each run has a new catalogue, and builds the static files again.
    catalogue.creation_date = catalogue.revision_date = datetime(2030, 1, 1, tzinfo=UTC)
    for message in catalogue:
        if message.id:
            is_plural = message.pluralizable
            message.string = tuple(map(pseudo, message.id)) if is_plural else pseudo(message.id)
    write_catalogue(path, catalogue)
