"""`golf translate`, its check, and the scripts' catalogues."""

from io import StringIO

import pytest
from babel.messages import Catalog
from django.core.management import CommandError, call_command

from golfsite.errors import SetupError
from golfsite.translation import scripts
from golfsite.translation.catalogues import read_catalogue, write_catalogue
from golfsite.translation.checks import catalogue_problems

CARDS = ("One card", "{count} cards")


def translate(*arguments):
    call_command("translate", *arguments, stdout=StringIO())


def catalogue_of(messages, locale="de"):
    catalogue = Catalog(locale=locale)
    for message, translation in messages.items():
        catalogue.add(message, translation)
    return catalogue


def test_the_sites_catalogues_are_complete_and_current():
    translate("--check")


@pytest.fixture
def source(settings, tmp_path):
    """A site of three files."""
    files = {
        "templates/a.html": '{% load i18n %}\n  <p>\n {% translate "Draw" context "key" %}\n'
        "{% blocktranslate count n=1 %}{{ n }} hole"
        "{% plural %}{{ n }} holes{% endblocktranslate %}",
        "static/js/a.js": 'show(`${gettext("Undo it")}`);\n',
        "game/a.py": 'TITLE = gettext_lazy("Won")\n',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    settings.BASE_DIR, settings.STATICFILES_DIRS = tmp_path, [tmp_path / "static"]
    settings.GOLF_GAME_DIR, settings.GOLF_CATALOGUE_DIR = tmp_path / "game", tmp_path / "locale"
    return tmp_path


def fill(path):
    catalogue = read_catalogue(path)
    for message in list(catalogue)[1:]:
        forms = (*message.id, message.id[1]) if message.pluralizable else message.id
        message.string = forms
    write_catalogue(path, catalogue)


def test_one_command_gathers_python_templates_and_scripts_into_one_file(source):
    translate("pt-br")
    catalogue = read_catalogue(source / "locale/pt-br.po")
    assert {(message.context, message.id) for message in list(catalogue)[1:]} == {
        ("key", "Draw"),
        (None, ("%(n)s hole", "%(n)s holes")),
        (None, "Undo it"),
        (None, "Won"),
    }
    with pytest.raises(CommandError, match="untranslated: 'Won'"):
        translate("--check")
    fill(source / "locale/pt-br.po")
    translate("--check")


def test_a_reworded_message_fails_the_check_until_its_translation_is_confirmed(source):
    translate("de")
    fill(source / "locale/de.po")
    (source / "static/js/a.js").write_text('gettext("Undo it!");')
    with pytest.raises(CommandError, match=r"stale: 'Undo it'\n.*missing: 'Undo it!'"):
        translate("--check")
    translate()
    with pytest.raises(CommandError, match=r"ready.\nde.po: fuzzy: 'Undo it!'$"):
        translate("--check")
    assert read_catalogue(source / "locale/de.po")["Won"].string == "Won"


@pytest.mark.parametrize("code", ["en", "german", "../de"])
def test_an_unknown_language_is_refused(source, code):
    with pytest.raises(CommandError, match="is not a language code"):
        translate(code)


def test_a_damaged_catalogue_is_named_and_left_alone(source):
    translate("de")
    damaged = 'msgid "Won"\nmsgstr "Gewonnen"\nnonsense\n'
    (source / "locale/de.po").write_text(damaged)
    with pytest.raises(SetupError, match=r"de\.po is not a valid catalogue"):
        translate()
    assert (source / "locale/de.po").read_text() == damaged


@pytest.mark.parametrize(
    ("message", "translation", "problem"),
    [
        ("Play {card}.", "Spiele {karte}.", "mismatched {card} {karte}"),
        ("Play %(card)s.", "Spiele.", "mismatched %(card)s"),
        ("%(share)s%%", "%(share)s %", "mismatched % %%"),
        ('<a href="/">Play</a>', '<a href="/de/">Spielen</a>', 'mismatched <a href="/"> <a'),
        ("“Undo”", '"Zurück"', 'mismatched "'),
        (CARDS, ("Eine Karte", "Karten"), "mismatched {count}"),
        (CARDS, ("Eine Karte", ""), "untranslated"),
    ],
)
def test_a_translation_must_keep_its_placeholders_and_markup(message, translation, problem):
    [found] = catalogue_problems(catalogue_of({message: translation}), catalogue_of({message: ""}))
    assert found.startswith(problem)


def test_a_singular_may_use_the_count_that_english_leaves_out():
    french = catalogue_of({CARDS: ("{count} carte", "{count} de cartes", "{count} cartes")}, "fr")
    assert list(catalogue_problems(french, catalogue_of({CARDS: ""}))) == []


def test_scripts_get_the_finished_translations_of_their_own_messages():
    catalogue = catalogue_of({"Undo": "Zurück", "Empty": "", "In a template": "Vorlage"})
    catalogue.add("Draw", "Ziehen", context="button")
    catalogue.add("Old", "Alt", flags=["fuzzy"])
    wanted = catalogue_of(dict.fromkeys(["Undo", "Empty", "Old", "Draw", "New"], ""))
    wanted.add("Draw", context="button")
    assert scripts.translations(wanted, catalogue) == {"Undo": "Zurück", "button\x04Draw": "Ziehen"}


@pytest.mark.parametrize(
    ("locale", "forms", "named"),
    [
        ("fr", ("carte", "de cartes", "cartes"), {"one": "carte", "other": "cartes"}),
        ("pl", ("karta", "karty", "kart"), {"one": "karta", "few": "karty", "other": "kart"}),
        ("ja", ("枚",), {"other": "枚"}),
    ],
)
def test_plural_forms_have_the_names_that_intl_gives_them(locale, forms, named):
    catalogue = catalogue_of({CARDS: forms}, locale)
    assert scripts.translations(catalogue, catalogue) == {"One card": named}
