import pytest

from golfsite import assets
from golfsite.translation.languages import offered_languages
from tests.pages.pseudo import write_pseudo_catalogue


@pytest.fixture(scope="session")
def _pseudo_catalogue_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogues")
    write_pseudo_catalogue(folder)
    return folder


@pytest.fixture
def pseudo_language(settings, _pseudo_catalogue_dir, tmp_path_factory):
    """This process offers English and the pseudo-language, and no other."""
    settings.GOLF_CATALOGUE_DIR = _pseudo_catalogue_dir
    settings.LANGUAGES = offered_languages(_pseudo_catalogue_dir)
    settings.LOCALE_PATHS = [tmp_path_factory.getbasetemp() / "compiled" / "pseudo"]
    settings.STATIC_ROOT = settings.STATIC_ROOT  # Django then makes the storage afresh.
    assets.prepare_translations()


@pytest.fixture
def small_source(settings, tmp_path):
    """The settings name a site of a few files, which is built in `tmp_path`."""
    files = {
        "templates/base.html": "{% static 'js/a.js' %}{% static \"js/b.js\" %}"
        "{% static 'css/site.css' %}",
        "static/js/a.js": "import { word } from './lib/word.js';\n"
        "const mode = await import(`./modes/${location.hash}.js`);\n"
        "console.log(word, mode); // A comment.\n",
        "static/js/b.js": f"console.log('{'b' * 500}');",
        "static/js/lib/word.js": "export const word = 'birdie';",
        "static/js/modes/toy.js": "export const name = 'a toy';",
        "static/css/site.css": "a { background: url('../flag.svg') }",
        "static/flag.svg": "<svg/>",
        "game/a.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    settings.BASE_DIR, settings.STATICFILES_DIRS = tmp_path, [tmp_path / "static"]
    settings.GOLF_GAME_DIR = settings.GOLF_CATALOGUE_DIR = tmp_path / "game"
    settings.STATIC_ROOT = tmp_path / "built"
    return tmp_path
