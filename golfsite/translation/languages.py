"""Which languages the site offers. The settings import this, so it stays light."""

from pathlib import Path

from django.conf import global_settings

SOURCE_LANGUAGE = "en"
KNOWN_LANGUAGES = dict(global_settings.LANGUAGES)


def catalogue_paths(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.po")) if path.stem in KNOWN_LANGUAGES}


def offered_languages(folder: Path) -> list[tuple[str, str]]:
    """English, and each language that has a catalogue, in the form of Django's LANGUAGES."""
    return [(code, KNOWN_LANGUAGES[code]) for code in (SOURCE_LANGUAGE, *catalogue_paths(folder))]
