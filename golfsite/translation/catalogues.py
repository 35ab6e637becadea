"""Read, update and compile catalogues."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po
from django.conf import settings
from django.utils.translation import to_locale

from golfsite.errors import SetupError
from golfsite.translation.languages import KNOWN_LANGUAGES, catalogue_paths


def read_catalogue(path: Path) -> Catalog:
    try:
        with path.open("rb") as file:
            return read_po(file, locale=to_locale(path.stem), abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise SetupError(f"{path} is not a valid catalogue: {error}") from None


def read_catalogues() -> dict[str, Catalog]:
    paths = catalogue_paths(settings.GOLF_CATALOGUE_DIR)
    return {language: read_catalogue(path) for language, path in paths.items()}


def update_catalogue(path: Path, template: Catalog) -> None:
    """Give a catalogue the template's messages, creating it if need be.

    A reworded message keeps its old translation, marked fuzzy, which the site does not use.
    """
    catalogue = read_catalogue(path) if path.exists() else _new_catalogue(path.stem)
    catalogue.update(template, update_creation_date=False)
    write_catalogue(path, catalogue)


def write_catalogue(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def _new_catalogue(language: str) -> Catalog:
    name = KNOWN_LANGUAGES[language]
    return Catalog(
        locale=to_locale(language),
        header_comment=f"# Golf Solitaire in {name}. See docs/languages.md.",
        project="Golf Solitaire",
        version="1",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=name,
        fuzzy=False,
    )


def compile_catalogues(target: Path) -> None:
    """Write the .mo files where Django looks for them in one of its LOCALE_PATHS."""
    for language, catalogue in read_catalogues().items():
        folder = target / to_locale(language) / "LC_MESSAGES"
        folder.mkdir(parents=True)
        with (folder / "django.mo").open("wb") as file:
            write_mo(file, catalogue)
