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
    assets.prepare_translations()
