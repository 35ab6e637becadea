from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from golfsite.translation.catalogues import read_catalogue, update_catalogue
from golfsite.translation.checks import catalogue_problems
from golfsite.translation.extraction import extract_template
from golfsite.translation.languages import KNOWN_LANGUAGES, SOURCE_LANGUAGE, catalogue_paths


class Command(BaseCommand):
    help = "Add a language's catalogue, or bring catalogues up to date with the site's messages."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "languages",
            nargs="*",
            metavar="CODE",
            help="such as it or pt-br (default: all present)",
        )
        parser.add_argument(
            "--check", action="store_true", help="change nothing; list what is wrong, and fail"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        folder = settings.GOLF_CATALOGUE_DIR
        present = catalogue_paths(folder)
        languages = options["languages"] or list(present)
        for language in languages:
            if language not in KNOWN_LANGUAGES or language == SOURCE_LANGUAGE:
                raise CommandError(f"{language!r} is not a language code like de, it or pt-br.")
            if options["check"] and language not in present:
                raise CommandError(f"There is no catalogue yet: run `golf translate {language}`.")
        template = extract_template()
        problems = []
        for language in languages:
            path = folder / f"{language}.po"
            if not options["check"]:
                folder.mkdir(exist_ok=True)
                update_catalogue(path, template)
            found = list(catalogue_problems(read_catalogue(path), template))
            self.stdout.write(f"{path}: {len(template)} messages, {len(found)} to do")
            problems += [f"{path.name}: {problem}" for problem in found]
        if options["check"] and problems:
            raise CommandError("\n".join(["Translations are not ready.", *problems]))
